const crypto = require('crypto');
const buf = Buffer.alloc(10);
crypto.randomFill(buf, (err, b) => console.log(err, b === buf, b.length));
process.nextTick(() => console.log('tick'));
