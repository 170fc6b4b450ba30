// Leaving a for await loop closes the stream and then the generator behind it.
const { Readable } = require('node:stream');
async function* numbers() {
  try {
    for (let n = 1; ; n++) {
      console.log('make', n);
      yield n;
    }
  } finally {
    console.log('generator closed');
  }
}
(async () => {
  const source = Readable.from(numbers(), {
    destroy(error, done) {
      console.log('destroy');
      done(error);
    },
  });
  source.on('close', () => console.log('close'));
  for await (const n of source) {
    console.log('use', n);
    if (n === 2) break;
  }
  console.log('after', source.destroyed);
})();
