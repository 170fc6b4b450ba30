const x = new XMLHttpRequest(); x.onload = () => console.log('response'); x.open('GET', '/a'); x.send();
setTimeout(() => console.log('timer 0')); setTimeout(() => console.log('timer 10'), 10);
const t = Date.now(); while (Date.now() - t < 60); console.log('sync done');
