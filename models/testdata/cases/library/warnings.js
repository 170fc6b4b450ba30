const EventEmitter = require('events');

process.on('warning', ({ name, code, message, detail }) => console.log(name, code, message.replace(/\d+\)$/, ''), detail));
const attempt = (body) => { try { body(); } catch (error) { console.log(error.code, error.message); } };
attempt(() => process.emitWarning('a', { code: 'A', detail: 'more' }));
attempt(() => process.emitWarning('b', 'Kind', Error));
attempt(() => process.emitWarning(1));
attempt(() => process.emitWarning('c', 1));
attempt(() => { process.exitCode = 'many'; });
attempt(() => { EventEmitter.defaultMaxListeners = -1; });
process.exitCode = 0;

const emitter = new EventEmitter().setMaxListeners(1);
const listener = () => {};
emitter.on('x', listener).on('x', listener).on('x', listener).off('x', listener).on('x', listener);
console.log(process instanceof EventEmitter, emitter._events.x.warned);

clearTimeout(setTimeout(listener, -1));
clearTimeout(setTimeout(listener, NaN));
clearTimeout(setTimeout(listener, 'never'));
process.on('unhandledRejection', () => console.log('unhandled'));
const rejected = Promise.reject(new Error('late'));
const timer = setTimeout(() => {
  console.log(timer._destroyed, timer._idleTimeout, timer._repeat);
  setImmediate(() => console.log(timer._destroyed));
  rejected.catch(listener);
}, 2.5);
