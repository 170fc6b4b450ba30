const crypto = require('crypto');
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
crypto.randomBytes(16, (err, buf) => console.log('random', buf.length));
crypto.pbkdf2Sync('p', 's', 50000, 64, 'sha512');
console.log('sync done');
