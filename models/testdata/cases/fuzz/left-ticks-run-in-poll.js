// Ticks that an exception leaves behind can be picked up in poll, by a task of V8's own.
let fuel = 4;
const fs = require('fs');
const self = process.argv[1];
process.nextTick(() => {
  console.log('tick 1');
  fs.readFileSync(self);
  throw new Error('throw 2');
});
process.on('uncaughtException', (error) => {
  console.log('uncaught 3', error.message);
  if (fuel-- > 0) {
    console.log('uncaught 4');
    process.nextTick(() => {
      console.log('tick 5');
      process.nextTick(() => {
        setImmediate(() => { console.log('immediate 6'); });
        process.nextTick(() => { console.log('tick 7'); });
      });
      throw new Error('throw 8');
    });
    setTimeout(() => { console.log('timeout 9'); }, 0);
  }
});
