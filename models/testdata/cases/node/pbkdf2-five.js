const crypto = require('crypto');
let done = 0;
for (let i = 0; i < 5; i++) crypto.pbkdf2('a', 'b', 10000, 64, 'sha512', () => console.log('hash', ++done));
setImmediate(() => console.log('immediate'));
console.log('queued');
