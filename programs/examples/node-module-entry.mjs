// An ES module runs inside a promise job, so other jobs come before ticks. Node 18 and 20 run
// it in the poll phase, where the immediate is next; from Node 22 the overdue timer is.
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
for (const start = Date.now(); Date.now() - start < 4;);
