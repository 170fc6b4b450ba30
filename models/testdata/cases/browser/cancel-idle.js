const a = requestIdleCallback(() => { console.log('a'); cancelIdleCallback(b); Promise.resolve().then(() => console.log('micro')); setTimeout(() => console.log('timer from a')); });
const b = requestIdleCallback(() => console.log('b'));
requestIdleCallback(() => console.log('c'));
console.log(a, b, requestAnimationFrame(() => {}));
