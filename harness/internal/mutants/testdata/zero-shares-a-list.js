setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('zero'), 0);
setTimeout(() => console.log('one again'), 1);
setImmediate(() => console.log('immediate')); // so that all the timers run in one pass
for (const start = Date.now(); Date.now() - start < 5;);
