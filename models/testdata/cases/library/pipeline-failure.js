// One failure destroys every stage before the callback hears of it.
const { Readable, Transform, Writable, finished, pipeline } = require('node:stream');
const stages = {
  source: Readable.from([1, 2, 3, 4]),
  check: new Transform({ objectMode: true, transform(n, encoding, done) { setImmediate(done, n === 2 ? new Error('two') : null, n); } }),
  sink: new Writable({ objectMode: true, write(n, encoding, done) { console.log('sink', n); done(); } }),
};
for (const [name, stream] of Object.entries(stages)) stream.on('close', () => console.log(name, 'closed'));
pipeline(Object.values(stages), (error) => {
  console.log('callback', error.message);
  finished(stages.check, (late) => console.log('finished', late.message));
});
