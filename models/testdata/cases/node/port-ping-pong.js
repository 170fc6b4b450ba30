const { MessageChannel, receiveMessageOnPort } = require('worker_threads');
const { port1, port2 } = new MessageChannel();
port1.postMessage({ hello: 'world' });
console.log(receiveMessageOnPort(port2), receiveMessageOnPort(port2));
port1.on('message', (n) => { console.log('p1', n); n < 4 ? port1.postMessage(n + 1) : port1.close(); });
port2.on('message', (n) => { console.log('p2', n); port2.postMessage(n + 1); setImmediate(() => console.log('imm', n)); });
port2.once('close', () => console.log('closed'));
port1.postMessage(1);
