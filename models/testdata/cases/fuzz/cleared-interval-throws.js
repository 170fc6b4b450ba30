// An interval that clears its list and throws lets the next due list run ahead of any job.
process.on('uncaughtException', () => Promise.resolve().then(() => console.log('promise')));
const interval = setInterval(() => {
  clearInterval(interval);
  throw new Error('boom');
}, 1);
setTimeout(() => console.log('timer'), 2);
for (const start = Date.now(); Date.now() - start < 30;);
