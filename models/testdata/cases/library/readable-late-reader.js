// A stream may end before anything reads it.
const { Readable } = require('node:stream');
const empty = new Readable({ read() {} });
empty.push(null);
process.nextTick(() => console.log('tick 1'));
empty.on('readable', () => console.log('readable', empty.read())).on('end', () => console.log('end'));
process.nextTick(() => console.log('tick 2'));
const cut = new Readable({ read() {} });
cut.push(Buffer.from([0x61, 0xe4]));
cut.push(null);
console.log([cut.setEncoding('utf8').read()]);
const views = new Readable({ read() {} }).on('error', (error) => console.log(error.message));
console.log(views.push(new Uint16Array(1)), views.push(5));
