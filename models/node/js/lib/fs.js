// The three forms of each file operation.

const { operations, locate, sizeOf } = require('internal/file_operations');
const { validateFunction } = require('internal/errors');

// The calls whose callbacks a probe brackets.
const WATCHED = ['readFile', 'writeFile', 'appendFile', 'stat', 'readdir'];

function submit(name, [path, ...args], promised, done) {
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
  }, name, file.path, work.hops?.(promised) ?? 1, work.writes, work.reads, !promised && WATCHED.includes(name));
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

exports.existsSync = (path) => {
  const file = locate(path);
  host.file('touch', file.path);
  return sizeOf(file) !== undefined;
};
exports.exists = (path, callback) => exports.access(path, (error) => callback(!error));
exports.constants = promises.constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };

const LACKING = 'open opendir realpath readlink link symlink chmod chown utimes truncate mkdtemp cp statfs glob'.split(' ');
const ON_DESCRIPTORS = 'close read write readv writev fstat fsync fdatasync ftruncate'.split(' ');
exports.promises = host.lacks(promises, 'fs.promises', [...LACKING, 'watch']);
host.lacks(exports, 'fs', [...LACKING, ...ON_DESCRIPTORS].flatMap((name) => [name, `${name}Sync`]));
host.lacks(exports, 'fs', 'createReadStream createWriteStream ReadStream WriteStream watch watchFile unwatchFile Stats Dirent'.split(' '));
