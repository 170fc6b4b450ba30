// Without allowHalfOpen, the end of reading ends the writing.
const { Duplex } = require('node:stream');
const channel = new Duplex({ allowHalfOpen: false, read() { this.push(null); }, write(chunk, encoding, done) { setImmediate(done); } });
for (const type of ['end', 'finish', 'close']) channel.on(type, () => console.log(type, channel.writable));
channel.resume().write('x', () => console.log('written'));
const corked = new Duplex({ read() {}, write() {} });
corked.cork();
corked.write('y', (error) => console.log(error.code));
corked.destroy().on('pause', () => console.log('pause')).pause();
