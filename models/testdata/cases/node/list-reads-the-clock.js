// Node 10 reads the clock for each list, so a long callback lets the next list run ahead of the check phase.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  spin(100);
}, 20);
setTimeout(() => console.log('first'), 25);
spin(50);
setTimeout(() => console.log('second'), 25);
