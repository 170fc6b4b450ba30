// A timer cannot interrupt a callback: 200 ms of work holds a 100 ms timer until about 200 ms.
const fs = require('fs');

const start = Date.now();
setTimeout(() => console.log(`timer after ${Date.now() - start} ms`), 100);

fs.readFile(__filename, () => {
  const until = Date.now() + 200;
  while (Date.now() < until);
});
