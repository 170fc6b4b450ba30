// How many promise jobs async iteration takes has changed between versions:
// compare --model node@18, node@20 and node@24.
let jobs = 0;
(function count() {
  if (++jobs < 30) Promise.resolve().then(count);
})();

async function* passOn() {
  yield* [1];
}

function* failing() {
  try {
    yield Promise.reject(new Error('failed'));
  } finally {
    console.log('the iterator was closed');
  }
}

(async () => {
  for await (const value of passOn()) console.log(`${value} after ${jobs} jobs`);
  for await (const value of failing()) console.log(value);
})().catch((error) => console.log(`${error.message} after ${jobs} jobs`));
