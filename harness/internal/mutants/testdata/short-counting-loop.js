setTimeout(() => console.log('the loop has ended before this'), 3000).unref();
setImmediate(() => console.log('immediate'));
for (let i = 0; i < 2e7; i++);
