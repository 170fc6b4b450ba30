// A push from inside a 'data' listener meets a read that is already under way.
const { Readable } = require('node:stream');
let reads = 0;
const source = new Readable({ objectMode: true, read() { console.log('read', ++reads); } });
source.on('data', (n) => {
  console.log('data', n);
  if (n === 1) source.read(0);
});
setImmediate(() => {
  source.push(1);
  process.nextTick(() => console.log('tick'));
  source.push(2);
});
