// The three forms of each file operation.

const { operations, locate, sizeOf } = require('internal/file_operations');
const { abortedBy, validateFunction } = require('internal/errors');

// The calls whose callbacks a probe brackets.
const WATCHED = ['readFile', 'writeFile', 'appendFile', 'stat', 'readdir'];

function submit(name, [path, ...args], promised, done, hopsTaken = 0) {
  const file = locate(path);
  const work = operations[name](file, ...args);
  host.submitFile(() => {
    let outcome;
    try {
      const result = work.run();
      outcome = result === undefined ? [null] : [null, result];
    } catch (error) {
      outcome = [error];
    }
    done(...outcome);
  }, name, file.path, Math.max((work.hops?.(promised) ?? 1) - hopsTaken, 1), work.writes, work.reads, !promised && WATCHED.includes(name));
}

const promises = {};
for (const name of Object.keys(operations)) {
  exports[`${name}Sync`] = (path, ...args) => {
    const file = locate(path);
    const work = operations[name](file, ...args);
    host.file('touch', file.path, work.writes, work.reads);
    return work.run();
  };
  exports[name] = (...args) => {
    const callback = args.pop();
    validateFunction(callback, 'cb');
    submit(name, args, false, callback);
  };
  promises[name] = (...args) => new Promise((resolve, reject) => {
    submit(name, args, true, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

// Node looks at a signal between trips through the pool, of which only the first has a known place.
const { readFile } = promises;
promises.readFile = (path, options) => {
  if (!options?.signal) return readFile(path, options);
  const { signal, ...rest } = options;
  return new Promise((resolve, reject) => {
    const abort = () => reject(abortedBy(signal));
    if (signal.aborted) throw abortedBy(signal);
    const opened = (error) => {
      if (!error && signal.aborted) return host.submitWork(abort, 'readFile', 0, 0);
      return submit('readFile', [path, rest], true, (failure, content) => {
        if (signal.aborted && !failure) host.unmodelled('an abort in the middle of readFile');
        return failure ? reject(failure) : resolve(content);
      }, 1);
    };
    submit('access', [path], true, opened);
  });
};

for (const name of ['open', 'close', 'read', 'write', 'fstat', 'fsync']) {
  exports[`${name}Sync`] = (...args) => require('internal/descriptors').callNow(name, args);
  exports[name] = (...args) => {
    const callback = name === 'close' && args.length === 1 ? (error) => { if (error) throw error; } : args.pop();
    validateFunction(callback, 'cb');
    require('internal/descriptors').callLater(name, args, callback);
  };
}
for (const [name, count] of [['read', 'bytesRead'], ['write', 'bytesWritten']]) {
  exports[name][Symbol.for('nodejs.util.promisify.custom')] = (...args) => new Promise((resolve, reject) => {
    exports[name](...args, (error, bytes, buffer) => (error ? reject(error) : resolve({ [count]: bytes, buffer })));
  });
}
promises.open = (...args) => require('internal/descriptors').openHandle(...args);
exports.createReadStream = (...args) => new (require('internal/file_streams').ReadStream)(...args);
exports.createWriteStream = (...args) => new (require('internal/file_streams').WriteStream)(...args);

exports.existsSync = (path) => {
  const file = locate(path);
  host.file('touch', file.path);
  return sizeOf(file) !== undefined;
};
exports.exists = (path, callback) => exports.access(path, (error) => callback(!error));
exports.constants = promises.constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };

const LACKING = 'opendir readlink link symlink chmod chown utimes truncate cp statfs glob'.split(' ');
const ON_DESCRIPTORS = 'readv writev fdatasync ftruncate'.split(' ');
exports.promises = host.lacks(promises, 'fs.promises', [...LACKING, 'watch']);
host.lacks(exports, 'fs', [...LACKING, ...ON_DESCRIPTORS].flatMap((name) => [name, `${name}Sync`]));
host.lacks(exports, 'fs', 'ReadStream WriteStream watch watchFile unwatchFile Stats Dirent'.split(' '));
