// events.once takes more jobs than a plain promise, and an abort rejects it.
const { EventEmitter, once } = require('node:events');
const door = new EventEmitter();
const controller = new AbortController();
once(door, 'open').then((args) => console.log('opened', args));
once(door, 'close', { signal: controller.signal }).catch((error) => console.log(error.name, error.code, error.cause));
door.emit('open', 1, 2);
controller.abort('bored');
let chain = Promise.resolve();
for (let i = 1; i <= 5; i++) chain = chain.then(() => console.log('job', i));
