// A failed assertion ends the program, whatever its message would have said.
const assert = require('node:assert');
const order = [];
setImmediate(() => {
  console.log(order);
  assert.deepStrictEqual(order, ['promise', 'tick']);
  console.log('not reached');
});
Promise.resolve().then(() => order.push('promise'));
process.nextTick(() => order.push('tick'));
