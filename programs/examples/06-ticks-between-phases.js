// Ticks belong to no phase. They run before the next one, and after each immediate.
// Before Node 11 they waited for the last immediate: try --model node@10.
require('fs').readFile(__filename, () => {
  setTimeout(() => console.log('timer'), 0);
  for (const name of ['first', 'second']) {
    setImmediate(() => {
      console.log(`${name} immediate`);
      process.nextTick(() => console.log(`tick from the ${name} immediate`));
    });
  }
  process.nextTick(() => console.log('tick from poll'));
});
