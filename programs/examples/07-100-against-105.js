// A delay is a threshold. The read ends at 95 ms and its callback takes 10, so the 100 ms timer fires at 105.
// evbench: file slow.txt takes 95ms
const fs = require('fs');

const start = Date.now();
setTimeout(() => console.log(`timer after ${Date.now() - start} ms`), 100);

fs.readFile('slow.txt', () => {
  const until = Date.now() + 10;
  while (Date.now() < until);
});
