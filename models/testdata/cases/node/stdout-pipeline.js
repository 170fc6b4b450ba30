const { Readable, Transform, pipeline } = require('stream');
const upper = new Transform({ transform(c, _, cb) { cb(null, c.toString().toUpperCase()); } });
pipeline(Readable.from(['a\n', 'b\n']), upper, process.stdout, (err) => { if (err) console.error(err); });
console.log('piping');
