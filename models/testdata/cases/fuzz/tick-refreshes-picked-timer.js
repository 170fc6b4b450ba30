// Node picks the next due timer before it runs ticks, so a refresh there comes too late.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => second.refresh());
}, 20);
const second = setTimeout(() => console.log('second'), 20);
spin(40);
