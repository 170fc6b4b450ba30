const t = new EventTarget();
const b = () => console.log('b');
t.addEventListener('x', () => { console.log('a'); t.removeEventListener('x', b); t.addEventListener('x', () => console.log('added')); });
t.addEventListener('x', b); t.addEventListener('x', b);
t.addEventListener('x', () => console.log('capture'), true);
t.dispatchEvent(new Event('x')); t.dispatchEvent(new Event('x'));
