// A failed write calls back, fails the queue, and only then emits 'error'.
const { Writable } = require('node:stream');
const sink = new Writable({
  construct(done) { setImmediate(done); },
  write(chunk, encoding, done) { done(new Error('disk full')); },
});
sink.write('a', (error) => console.log('a', error.message));
sink.write('b', (error) => console.log('b', error.message));
sink.on('error', (error) => console.log('error', error.message));
sink.on('close', () => sink.write('c', (error) => console.log('c', error.code)));
const ended = new Writable({ write(chunk, encoding, done) { done(); } });
ended.on('error', (error) => console.log(error.code, error.message)).end().write('late');
