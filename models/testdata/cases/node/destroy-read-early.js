const fs = require('fs');
const r = fs.createReadStream(__filename, { highWaterMark: 16 });
r.on('data', (c) => { console.log('data', c.length); r.pause(); setTimeout(() => r.destroy(new Error('enough')), 10); });
require('stream').finished(r, (e) => console.log('finished', e.message));
r.on('close', () => console.log('close'));
