// The three forms of each file operation.

const { RESULT_NAMES, ignoresResult } = require('internal/callbacks');
const { abortedBy, validateFunction } = require('internal/errors');
const { operations, constants } = require('internal/file_operations');
const { locate, sizeOf, runNow, settling, runLater } = require('internal/file_system');

// The calls whose callbacks a probe brackets.
const WATCHED = ['readFile', 'writeFile', 'appendFile', 'stat', 'readdir'];

function prepare(name, [path, ...args]) {
  const file = locate(path);
  return { file, ...operations[name](file, ...args) };
}

function submit(name, args, promised, done) {
  const work = prepare(name, args);
  // A listing that nobody sees cannot race a write.
  if (name === 'readdir' && !promised && ignoresResult(done)) work.deep = false;
  const hops = work.hops?.(promised) ?? 1;
  const start = (finish) => runLater(name, work, promised ? settling(finish) : finish, hops, !promised && WATCHED.includes(name));
  if (name === 'readFile' && args[1]?.signal) readUntil(args[1].signal, start, hops, promised, done);
  else start((error, result) => (result === undefined ? done(error) : done(error, result)));
}

// Node looks at a signal between trips through the pool: the promise form after each, the other before each read.
function readUntil(signal, start, hops, promised, done) {
  if (signal.aborted) throw promised ? abortedBy(signal) : host.unmodelled('fs.readFile with a callback and an aborted signal');
  let noticed = false;
  const request = start((error, content) => {
    stopListening();
    if (error || noticed) done(error ?? abortedBy(signal));
    else done(null, content);
  });
  const stopListening = require('internal/awaiting').onAbort(signal, () => { noticed = hops === 1 || host.abortRead(request, promised ? 2 : 3); });
}

const promises = {};
for (const name of Object.keys(operations)) {
  exports[`${name}Sync`] = (...args) => runNow(prepare(name, args));
  exports[name] = (...args) => {
    const callback = args.pop();
    validateFunction(callback, 'cb');
    submit(name, args, false, callback);
  };
  promises[name] = (...args) => new Promise((resolve, reject) => {
    submit(name, args, true, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

for (const name of ['open', 'close', 'read', 'write', 'fstat', 'fsync']) {
  exports[`${name}Sync`] = (...args) => require('internal/descriptors').callNow(name, args);
  exports[name] = (...args) => {
    const callback = name === 'close' && args.length === 1 ? (error) => { if (error) throw error; } : args.pop();
    validateFunction(callback, 'cb');
    require('internal/descriptors').callLater(name, args, callback);
  };
}
exports.read[RESULT_NAMES] = ['bytesRead', 'buffer'];
exports.write[RESULT_NAMES] = ['bytesWritten', 'buffer'];
promises.open = (...args) => require('internal/descriptors').openHandle(...args);
exports.createReadStream = (...args) => new (require('internal/file_streams').ReadStream)(...args);
exports.createWriteStream = (...args) => new (require('internal/file_streams').WriteStream)(...args);
for (const name of ['ReadStream', 'WriteStream']) host.lazy(exports, name, () => require('internal/file_streams')[name], true);

exports.existsSync = (path) => {
  const file = locate(path);
  return runNow({ file, run: () => sizeOf(file) !== undefined });
};
exports.exists = (path, callback) => exports.access(path, (error) => callback(!error));
exports.exists[Symbol.for('nodejs.util.promisify.custom')] = (path) => new Promise((resolve) => { exports.exists(path, resolve); });
exports.constants = promises.constants = constants;
exports.promises = promises;
