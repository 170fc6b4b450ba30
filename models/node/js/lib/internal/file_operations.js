// What each fs call does to the virtual file system, and how many trips through the thread pool it takes.

const { resolve, dirname, join } = require('path');
const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/errors');

const FOLDER = -1;
const CHUNK = 512 * 1024;
let temporaries = 0;
const FAULTS = {
  EBADF: [-9, 'bad file descriptor'], ENOENT: [-2, 'no such file or directory'], EEXIST: [-17, 'file already exists'], ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'], ENOTEMPTY: [-39, 'directory not empty'],
};

// A path as the program gave it, and where that is.
function locate(given, name = 'path') {
  if (typeof given === 'number' || given?.fd !== undefined) host.unmodelled('fs on a file descriptor');
  if (given?.protocol === 'file:') given = require('url').fileURLToPath(given);
  if (typeof given !== 'string' && !Buffer.isBuffer(given)) throw invalidArgType(name, 'of type string or an instance of Buffer or URL', given);
  return { given: String(given), path: given.length ? resolve(String(given)) : '/\0' };
}

const sizeOf = ({ path }) => host.file('size', path);

function fail(code, syscall, file, other) {
  const [errno, meaning] = FAULTS[code];
  const where = (file ? ` '${file.given}'` : '') + (other ? ` -> '${other.given}'` : '');
  throw Object.assign(new Error(`${code}: ${meaning}, ${syscall}${where}`), { errno, code, syscall }, file && { path: file.given }, other && { dest: other.given });
}

function absence(path) {
  const above = host.file('size', dirname(path));
  return above === undefined ? absence(dirname(path)) : above === FOLDER ? 'ENOENT' : 'ENOTDIR';
}

const existing = (file, syscall, other) => sizeOf(file) ?? fail(absence(file.path), syscall, file, other);
const inFolder = (file) => host.file('size', dirname(file.path)) === FOLDER;
const optionsOf = (options) => (typeof options === 'string' ? { encoding: options } : options ?? {});

function only(options, api, known) {
  const unknown = Object.keys(optionsOf(options)).find((key) => options[key] !== undefined && !known.includes(key));
  if (unknown) host.unmodelled(`fs.${api} with ${unknown}`);
  return optionsOf(options);
}

function statsOf(size) {
  const stats = { size, isFile: () => size !== FOLDER, isDirectory: () => size === FOLDER, isSymbolicLink: () => false };
  Object.defineProperty(stats, Symbol.for('nodejs.util.inspect.custom'), { get: () => host.unmodelled('printing fs.Stats') });
  const unknown = 'dev ino mode nlink uid gid blksize blocks atime mtime ctime birthtime atimeMs mtimeMs ctimeMs birthtimeMs'.split(' ');
  return host.lacks(stats, 'fs.Stats', size === FOLDER ? [...unknown, 'size'] : unknown);
}

const writing = (api, defaultFlag) => (file, data, options) => {
  const { encoding, flag = defaultFlag } = only(options, api, ['encoding', 'flag', 'mode']);
  if (!['w', 'a', 'wx'].includes(flag)) host.unmodelled(`fs.${api} with the flag ${flag}`);
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) throw invalidArgType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  const bytes = Uint8Array.from(Buffer.from(data, encoding));
  const refusal = () => (flag === 'wx' && sizeOf(file) !== undefined ? 'EEXIST' : sizeOf(file) === FOLDER ? 'EISDIR' : !inFolder(file) && absence(file.path));
  return {
    writes: true,
    hops: (promised) => (refusal() || host.has('oneHopFiles') ? 1 : promised && !bytes.length ? 2 : 3),
    run() {
      if (refusal()) fail(refusal(), 'open', file);
      host.file(flag === 'a' ? 'append' : 'write', file.path, bytes.buffer);
    },
  };
};

function removeTree(path) {
  if (host.file('size', path) === FOLDER) for (const name of host.file('list', path)) removeTree(join(path, name));
  host.file('remove', path);
}

// Node tries lstat and rmdir, and for a full folder lists it, removes the children together and tries again.
function removalHops(path) {
  const children = host.file('size', path) === FOLDER ? host.file('list', path) : [];
  return children.length === 0 ? 2 : 4 + Math.max(...children.map((name) => removalHops(join(path, name))));
}

const copying = (syscall) => (file, target) => {
  const other = locate(target, 'dest');
  return {
    writes: true,
    run() {
      if (existing(file, syscall, other) === FOLDER || sizeOf(other) === FOLDER) host.unmodelled(`fs.${syscall} on a folder`);
      if (!inFolder(other)) fail(absence(other.path), syscall, file, other);
      host.file('write', other.path, host.file('read', file.path));
      if (syscall === 'rename' && other.path !== file.path) host.file('remove', file.path);
    },
  };
};

const statting = (syscall) => (file, options) => {
  const { throwIfNoEntry = true } = only(options, syscall, ['throwIfNoEntry']);
  return { run: () => (throwIfNoEntry || sizeOf(file) !== undefined ? statsOf(existing(file, syscall)) : undefined) };
};

// Each takes the located file and the call's other arguments, checks them, and returns the work to do.
const operations = {
  readFile(file, options) {
    const { encoding } = only(options, 'readFile', ['encoding']);
    return {
      reads: true,
      hops() {
        const size = sizeOf(file);
        if (size === undefined || host.has('oneHopFiles') && size <= CHUNK) return 1;
        return (host.has('oneHopFiles') ? 2 : 3) + Math.max(Math.ceil(size / CHUNK), 1);
      },
      run() {
        if (existing(file, 'open') === FOLDER) fail('EISDIR', 'read', host.has('oneHopFiles') ? file : undefined);
        const content = Buffer.from(host.file('read', file.path));
        return encoding ? content.toString(encoding) : content;
      },
    };
  },
  writeFile: writing('writeFile', 'w'),
  appendFile: writing('appendFile', 'a'),
  stat: statting('stat'),
  lstat: statting('lstat'),
  realpath: (file) => ({
    // The callback form is written in JavaScript, and looks at each part of the path.
    hops: (promised) => (promised ? 1 : host.unmodelled('fs.realpath with a callback')),
    run: () => (sizeOf(file) === undefined ? host.unmodelled('fs.realpath of a missing file') : host.file('real', file.path)),
  }),
  access: (file) => ({ run() { existing(file, 'access'); } }),
  readdir(file, options) {
    const { withFileTypes } = only(options, 'readdir', ['encoding', 'withFileTypes']);
    const typed = (name) => Object.assign(statsOf(host.file('size', join(file.path, name))), { name });
    return {
      run() {
        if (existing(file, 'scandir') !== FOLDER) fail('ENOTDIR', 'scandir', file);
        return host.file('list', file.path).map((name) => (withFileTypes ? typed(name) : name));
      },
    };
  },
  mkdir(file, options) {
    const { recursive } = only(typeof options === 'number' ? {} : options, 'mkdir', ['recursive', 'mode']);
    // Returns the first folder that it made.
    const make = (path) => {
      if (host.file('size', path) !== undefined) return undefined;
      const first = make(dirname(path)) ?? path;
      host.file('mkdir', path);
      return first;
    };
    return {
      writes: true,
      run() {
        if (sizeOf(file) !== undefined && !(recursive && sizeOf(file) === FOLDER)) fail('EEXIST', 'mkdir', file);
        if (!inFolder(file) && !(recursive && absence(file.path) === 'ENOENT')) fail(absence(file.path), 'mkdir', file);
        const first = make(file.path);
        return recursive ? first : undefined;
      },
    };
  },
  mkdtemp(prefix) {
    // This stands for six random characters.
    const suffix = `Zq${String.fromCharCode(97 + temporaries % 26, 97 + Math.floor(temporaries++ / 26) % 26)}Xj`;
    const folder = locate(prefix.given + suffix);
    host.standIn(suffix);
    return {
      run() {
        if (!inFolder(folder)) host.unmodelled('fs.mkdtemp in a missing folder');
        host.file('mkdir', folder.path);
        return folder.given;
      },
    };
  },
  unlink: (file) => ({
    writes: true,
    run() {
      if (existing(file, 'unlink') === FOLDER) fail('EISDIR', 'unlink', file);
      host.file('remove', file.path);
    },
  }),
  rmdir: (file, options) => only(options, 'rmdir', []) && {
    writes: true,
    run() {
      if (existing(file, 'rmdir') !== FOLDER) fail('ENOTDIR', 'rmdir', file);
      if (host.file('list', file.path).length) fail('ENOTEMPTY', 'rmdir', file);
      host.file('remove', file.path);
    },
  },
  rm(file, options) {
    const { force, recursive } = only(options, 'rm', ['force', 'recursive']);
    return {
      writes: true,
      hops: () => (sizeOf(file) === undefined ? 1 + Number(Boolean(force)) : 1 + removalHops(file.path)),
      run() {
        if (force && sizeOf(file) === undefined) return;
        if (existing(file, 'lstat') === FOLDER && !recursive) host.unmodelled('fs.rm on a folder');
        removeTree(file.path);
      },
    };
  },
  rename: copying('rename'),
  copyFile: copying('copyfile'),
};

module.exports = { operations, locate, sizeOf, existing, fail, only, FOLDER };
