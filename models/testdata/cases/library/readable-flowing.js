// A 'data' listener starts the flow on the next tick.
const { Readable, getDefaultHighWaterMark } = require('node:stream');
const letters = ['a', 'b', 'c'];
const source = new Readable({ encoding: 'utf8', read() { this.push(letters.shift() ?? null); } });
source.on('data', (chunk) => {
  console.log('data', chunk);
  if (chunk !== 'b') return;
  source.pause();
  setImmediate(() => source.resume());
});
for (const type of ['pause', 'resume', 'end', 'close']) source.on(type, () => console.log(type));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('job'));
console.log(getDefaultHighWaterMark(false));
