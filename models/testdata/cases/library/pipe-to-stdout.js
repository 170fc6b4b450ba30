// A pipe to stdout prints among the other lines and leaves stdout open.
const { Readable, Transform } = require('node:stream');
const upper = new Transform({
  transform(chunk, encoding, done) { done(null, String(chunk).toUpperCase()); },
  flush(done) { done(null, 'FLUSHED\n'); },
});
Readable.from(['one\n', 'two\n']).pipe(upper).pipe(process.stdout);
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
