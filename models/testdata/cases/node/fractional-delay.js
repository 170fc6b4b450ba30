// Node 10 keeps a list for each exact delay; later versions drop the fraction.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
setTimeout(() => {
  console.log('first');
  process.nextTick(() => console.log('tick'));
}, 20.2);
setTimeout(() => console.log('second'), 20.7);
spin(50);
