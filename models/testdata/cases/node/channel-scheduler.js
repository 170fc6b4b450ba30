const channel = new MessageChannel();
const queue = [];
channel.port1.onmessage = () => { queue.shift()(); if (!queue.length) channel.port1.close(); };
const schedule = (fn) => { queue.push(fn); channel.port2.postMessage(null); };
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
schedule(() => { console.log('task 1'); Promise.resolve().then(() => console.log('micro')); });
schedule(() => console.log('task 2'));
console.log('sync');
