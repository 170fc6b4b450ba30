const { scrypt, randomBytes, timingSafeEqual } = require('crypto');
const { promisify } = require('util');
const scryptAsync = promisify(scrypt);
async function hash(pw) { const salt = randomBytes(8).toString('hex'); return `${salt}:${(await scryptAsync(pw, salt, 32, { N: 1024 })).toString('hex')}`; }
async function verify(pw, stored) { const [salt, key] = stored.split(':'); return key === (await scryptAsync(pw, salt, 32, { N: 1024 })).toString('hex'); }
(async () => { const h = await hash('hunter2'); console.log(await verify('hunter2', h), await verify('nope', h)); })();
console.log('hashing');
