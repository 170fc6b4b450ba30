// Corked writes go out together; a write that ends at once still calls back on a tick.
const { Writable, finished } = require('node:stream');
const sink = new Writable({
  highWaterMark: 2,
  write(chunk, encoding, done) { done(); },
  writev(chunks, done) {
    console.log('writev', chunks.map(({ chunk }) => String(chunk)));
    done();
  },
});
console.log(sink.write('long'));
sink.cork();
sink.write('a', (...result) => console.log('a', result));
sink.write('b');
sink.end();
finished(sink, { readable: false }, (error) => console.log('finished', error));
sink.on('finish', () => console.log('finish'));
process.nextTick(() => console.log('tick'));
