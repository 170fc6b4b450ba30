setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
for (const start = Date.now(); Date.now() - start < 50;);
