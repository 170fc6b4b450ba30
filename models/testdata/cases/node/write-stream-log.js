const fs = require('fs'), os = require('os'), path = require('path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'log-'));
const file = path.join(dir, 'out.txt');
const ws = fs.createWriteStream(file);
ws.write('one' + os.EOL, () => console.log('wrote one'));
ws.write('two' + os.EOL);
ws.end('three', () => console.log('end cb'));
ws.on('finish', () => console.log('finish', ws.bytesWritten));
ws.on('close', () => { console.log(fs.readFileSync(file, 'utf8')); fs.rm(dir, { recursive: true }, () => console.log('cleaned')); });
