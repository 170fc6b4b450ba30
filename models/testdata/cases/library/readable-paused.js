// What read() gives for several buffered chunks depends on the version.
const { Readable } = require('node:stream');
const source = new Readable({ read() {} });
source.on('readable', () => {
  console.log('readable', source.readableLength, String(source.read(1)));
  for (let chunk; (chunk = source.read()) !== null;) console.log('got', String(chunk));
});
source.on('end', () => console.log('end'));
source.push('ab');
source.push('cd');
setImmediate(() => {
  source.push('e');
  source.unshift('<');
  source.push(null);
});
