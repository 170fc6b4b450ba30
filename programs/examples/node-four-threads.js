// The thread pool has four threads. With all four hashing, even a quick stat waits for one to finish.
const crypto = require('crypto');
const fs = require('fs');

let hashed = 0;
for (let i = 0; i < 4; i++) crypto.pbkdf2('password', 'salt', 10_000, 32, 'sha256', () => hashed++);
fs.stat('.', () => console.log(hashed > 0 ? 'stat waited for a hash' : 'stat came first'));
