// assert.rejects settles a fixed number of jobs after its promise.
const assert = require('node:assert/strict');
assert.rejects(async () => { throw new TypeError('bad'); }, { name: 'TypeError', message: /^b/ }).then(() => console.log('rejected'));
assert.rejects(Promise.resolve()).catch((error) => console.log(error.message));
assert.deepEqual(new Map([[1, { a: [2] }]]), new Map([[1, { a: [2] }]]));
try {
  assert.equal(1, 2);
} catch (error) {
  console.log(error.code, error.message);
}
let chain = Promise.resolve();
for (let i = 1; i <= 4; i++) chain = chain.then(() => console.log('job', i));
