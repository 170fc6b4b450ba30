const readline = require('readline');
const { PassThrough, Readable } = require('stream');
const input = new PassThrough();
const reader = readline.createInterface({ input, crlfDelay: Infinity });
reader.question('name?', (answer) => console.log('answer', answer));
for (const event of ['line', 'pause', 'close']) reader.on(event, (line) => console.log(event, line));
input.write('one\r');
process.nextTick(() => input.write(Buffer.from('\ntwo\n中').subarray(0, -1)));
setImmediate(async () => {
  input.end(Buffer.concat([Buffer.from('中').subarray(-1), Buffer.from('\n\nlast')]));
  const lines = require('readline/promises').createInterface({ input: Readable.from(['a\nb', 'c\nd\n']) });
  Promise.resolve().then(() => console.log('job'));
  for await (const line of lines) console.log('awaited', line);
  console.log('over');
});
