// A list keeps the expiry of a timer that a tick clears, so its next timer overtakes an earlier one.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
setTimeout(() => {
  const cleared = setTimeout(() => {}, 60);
  spin(30);
  setTimeout(() => console.log('due at 90'), 60);
  setTimeout(() => console.log('due at 75'), 45);
  process.nextTick(() => clearTimeout(cleared));
  setImmediate(() => spin(80));
}, 60);
