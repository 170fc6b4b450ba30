// Whether a write that throws inside pipe is uncaught depends on the version.
const { Readable, Writable } = require('node:stream');
process.on('uncaughtException', (error) => console.log('uncaught', error.code));
const sink = new Writable({ write(chunk, encoding, done) { done(); } });
sink.on('error', (error) => console.log('error', error.code));
const source = new Readable({ objectMode: true, read() {} });
source.push({ not: 'bytes' });
source.pipe(sink);
