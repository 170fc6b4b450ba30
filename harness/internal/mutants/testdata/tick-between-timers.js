setTimeout(() => { console.log('first timer'); process.nextTick(() => console.log('tick')); }, 1);
setTimeout(() => console.log('second timer'), 1);
setImmediate(() => console.log('immediate')); // so that all the timers run in one pass
for (const start = Date.now(); Date.now() - start < 5;);
