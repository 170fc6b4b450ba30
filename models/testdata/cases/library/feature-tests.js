// What packages do to Node's modules as they load. None of it uses anything that the model lacks.
const fs = require('fs');
const { promisify, inherits } = require('util');

const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(fs));
console.log(typeof copy.cp, typeof fs.realpath.native, fs.chmod.name, fs.readFile.name, promisify(fs.link).name, typeof fs.globSync, fs.nonsense);
console.log(Object.keys(fs).length, fs.constants.O_CREAT, require('constants').O_RDWR, require('os').constants.signals.SIGINT);
for (const name of ['child_process', 'zlib', 'tls', 'v8', 'vm', 'cluster', 'path/win32', 'crypto', 'stream/web']) console.log(Object.keys({ ...require(name) }).length > 3);
class Thread extends require('worker_threads').Worker {}
inherits(function Zip() {}, require('zlib').Gzip);
console.log(typeof Thread.prototype.terminate, typeof Intl, typeof WebAssembly.compile, typeof Blob, typeof navigator, typeof process.kill, typeof console.profile, typeof nonsense);
console.log('_handle' in require('net').Socket.prototype, {} instanceof Blob, new (require('events'))());
try { nonsense(); } catch (error) { console.log(error.name); }
