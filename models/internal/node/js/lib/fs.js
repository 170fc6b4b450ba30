// The three forms of each file operation.

const { RESULT_NAMES, ignoresResult } = require('internal/callbacks');
const { abortedBy, validateFunction } = require('internal/errors');
const { operations, constants } = require('internal/file_operations');
const { locate, sizeOf, runNow, settling, runLater } = require('internal/file_system');

// The calls whose callbacks a probe brackets.
const WATCHED = ['readFile', 'writeFile', 'appendFile', 'stat', 'readdir'];

// These take an open file too.
const WHOLE_FILE = ['readFile', 'writeFile', 'appendFile'];
const FIRST_ARGUMENT = { rename: 'oldPath', copyFile: 'src', mkdtemp: 'prefix' };

function prepare(name, [path, ...args]) {
  if (WHOLE_FILE.includes(name) && typeof path === 'number') host.unmodelled(`fs.${name} on a file descriptor`);
  const file = locate(path, FIRST_ARGUMENT[name]);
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
    host.firstUse('fs/promises');
    submit(name, args, true, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

exports.realpath = Object.assign(function realpath(path, ...rest) {
  const callback = rest.pop();
  validateFunction(callback, 'cb');
  prepare('realpath', [path, ...rest]);
  require('internal/real_path')((part, done) => submit('lstat', [part], false, done), path, callback);
}, { native: exports.realpath });
exports.realpathSync.native = (...args) => runNow(prepare('realpath', args));

// The whole file is one piece of work unless the program can step in between its parts.
for (const name of WHOLE_FILE) {
  const atOnce = promises[name];
  promises[name] = (...args) => {
    const [path, data, options] = args;
    const inParts = name !== 'readFile' && (options?.signal || options?.flush || (typeof data === 'object' && data !== null && !ArrayBuffer.isView(data)));
    return typeof path?.fd === 'number' || inParts ? require('internal/file_handle').wholeFile(name, ...args) : atOnce(...args);
  };
}

for (const name of ['open', 'close', 'read', 'readv', 'write', 'writev', 'fstat', 'fsync', 'fdatasync', 'ftruncate']) {
  exports[`${name}Sync`] = (...args) => require('internal/descriptors').callNow(name, args);
  exports[name] = (...args) => {
    const callback = name === 'close' && args.length === 1 ? (error) => { if (error) throw error; } : args.pop();
    validateFunction(callback, 'cb');
    require('internal/descriptors').callLater(name, args, callback);
  };
}
exports.read[RESULT_NAMES] = ['bytesRead', 'buffer'];
exports.write[RESULT_NAMES] = ['bytesWritten', 'buffer'];
exports.readv[RESULT_NAMES] = ['bytesRead', 'buffers'];
exports.writev[RESULT_NAMES] = ['bytesWritten', 'buffer'];
promises.open = (...args) => require('internal/file_handle').open(...args);
function fileStreams() {
  host.firstUse('file stream');
  return require('internal/file_streams');
}
exports.createReadStream = (...args) => new (fileStreams().ReadStream)(...args);
exports.createWriteStream = (...args) => new (fileStreams().WriteStream)(...args);
for (const name of ['ReadStream', 'WriteStream']) host.lazy(exports, name, () => require('internal/file_streams')[name], true);
for (const name of ['Stats', 'Dirent']) host.lazy(exports, name, () => require('internal/file_stats')[name], true);

// undefined for what is no path.
function tryLocate(path) {
  try {
    return locate(path);
  } catch {
    return undefined;
  }
}

exports.existsSync = (path) => {
  const file = tryLocate(path);
  if (!file) return host.has('builtins24') ? host.unmodelled('fs.existsSync of what is no path') : false;
  return runNow({ file, run: () => sizeOf(file) !== undefined });
};
exports.exists = (path, callback) => {
  validateFunction(callback, 'cb');
  if (tryLocate(path)) exports.access(path, (error) => callback(!error));
  else callback(false);
};
exports.exists[Symbol.for('nodejs.util.promisify.custom')] = (path) => new Promise((resolve) => { exports.exists(path, resolve); });
exports.constants = promises.constants = constants;
exports.promises = promises;
