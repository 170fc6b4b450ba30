const dns = require('dns');
dns.lookup('localhost', { family: 4 }, (err, address) => { console.log('lookup', address); setImmediate(() => console.log('immediate')); process.nextTick(() => console.log('tick')); });
console.log('sync');
