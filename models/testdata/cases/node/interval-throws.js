// Node 10 does not restart an interval whose callback has thrown.
process.on('uncaughtException', (error) => console.log(error.message));
let beats = 0;
const interval = setInterval(() => {
  if (++beats === 3) clearInterval(interval);
  throw new Error(`beat ${beats}`);
}, 20);
