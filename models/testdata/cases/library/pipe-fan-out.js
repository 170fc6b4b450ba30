// The slowest destination sets the pace of a pipe.
const { Readable, Writable } = require('node:stream');
const sink = (name, later) => new Writable({
  objectMode: true,
  highWaterMark: 1,
  write(item, encoding, done) {
    console.log(name, item);
    later(done);
  },
}).on('finish', () => console.log(name, 'finished'));
const source = Readable.from([1, 2, 3]);
source.pipe(sink('fast', process.nextTick));
source.pipe(sink('slow', setImmediate));
source.on('end', () => console.log('end'));
