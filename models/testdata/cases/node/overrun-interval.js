// Node 10 restarts a list's handle from the end of a long callback, so the interval loses its lead.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
let beats = 0;
const interval = setInterval(() => {
  console.log('beat');
  if (++beats === 2) return clearInterval(interval);
  setTimeout(() => console.log('timeout'), 40);
  spin(80);
}, 20);
