// Whether the ticks that a throwing script leaves behind come before an overdue timer depends on the version.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const start = Date.now(); Date.now() - start < 30;);
throw new Error('boom');
