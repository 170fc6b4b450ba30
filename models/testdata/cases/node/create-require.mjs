import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);
const { EventEmitter } = require('events');
const e = new EventEmitter();
process.nextTick(() => e.emit('x', 'tick')); Promise.resolve().then(() => e.emit('x', 'promise'));
e.on('x', console.log);
