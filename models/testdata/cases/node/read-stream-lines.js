const fs = require('fs');
const rs = fs.createReadStream(__filename, { highWaterMark: 128, encoding: 'utf8' });
rs.on('open', () => console.log('open')).on('ready', () => console.log('ready'));
rs.on('data', (c) => console.log('chunk', c.length));
rs.on('end', () => console.log('end')).on('close', () => console.log('close'));
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
