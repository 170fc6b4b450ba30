// The jobs between two chunks of a for await loop depend on the version.
const { Readable } = require('node:stream');
let jobs = 0;
(function count() { if (++jobs < 40) queueMicrotask(count); })();
const source = new Readable({ objectMode: true, read() {} });
['a', 'b', null].forEach((chunk) => source.push(chunk));
(async () => {
  for await (const chunk of source) console.log(chunk, jobs);
  console.log('done', await Readable.from([1, Promise.resolve(2)]).toArray());
})();
