const queue = ['a', 'b', 'c'];
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => { console.log('work', queue.shift()); if (queue.length) port2.postMessage(0); };
setTimeout(() => console.log('timer 0'));
port2.postMessage(0);
setTimeout(() => console.log('timer 0 again'));
requestAnimationFrame(() => console.log('paint'));
