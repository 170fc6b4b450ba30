// write returns false at the high-water mark, and 'drain' comes before the last callback.
const { Writable } = require('node:stream');
const sink = new Writable({
  highWaterMark: 4,
  write(chunk, encoding, done) {
    console.log('write', String(chunk), encoding);
    setImmediate(done);
  },
  final(done) {
    console.log('final');
    process.nextTick(done);
  },
});
for (const text of ['ab', 'cd', 'ef']) console.log(sink.write(text, () => console.log('wrote', text)));
sink.once('drain', () => sink.end('!', () => console.log('ended')));
for (const type of ['drain', 'finish', 'close']) sink.on(type, () => console.log(type));
