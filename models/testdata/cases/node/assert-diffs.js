const assert = require('assert');

for (const [actual, expected] of [
  [['tick', 'promise', 'timeout'], ['promise', 'tick', 'timeout']],
  [[], [1, 2]],
  [{ saved: true, rows: [1] }, { rows: [1, 2] }],
]) {
  try {
    assert.deepStrictEqual(actual, expected);
  } catch (error) {
    console.log(error.message);
  }
}
