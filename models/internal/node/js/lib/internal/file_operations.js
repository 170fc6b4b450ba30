// What each fs call does to the virtual file system, and how many trips through the thread pool it takes.

const { dirname, join } = require('path');
const { Buffer } = require('buffer');
const { copyBytes } = require('internal/encodings');
const { coded, invalidArgType, onlyIf, unworded, validateBoolean, validateInteger, validateObject } = require('internal/errors');
const { FOLDER, locate, sizeOf, fail, absence, existing, only, checkMode } = require('internal/file_system');

const CHUNK = 512 * 1024;
const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 };
let temporaries = 0;

const inFolder = (file) => host.file('size', dirname(file.path)) === FOLDER;
const missingFolders = (path) => (host.file('size', path) === undefined ? [...missingFolders(dirname(path)), path] : []);

// The mode of access and of copyFile. Releases word these errors in several ways.
function checkBits(mode) {
  if (mode === undefined || mode === null) return;
  if (typeof mode !== 'number') throw host.has('nativeModeCheck') ? coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined') : unworded(TypeError, 'ERR_INVALID_ARG_TYPE');
  if (!(mode >= 0 && mode <= 7)) throw unworded(RangeError, 'ERR_OUT_OF_RANGE');
  if (!Number.isInteger(mode)) host.unmodelled('a mode with a fraction');
}

// For the calls that give names, which the model gives only as plain strings.
function namingOptions(given, api, known = []) {
  const options = only(given, api, ['encoding', ...known]);
  if (options.encoding && !/^utf-?8$/i.test(options.encoding)) host.unmodelled(`fs.${api} with the encoding ${options.encoding}`);
  return options;
}

const writing = (api, defaultFlag) => (file, data, options) => {
  const { encoding, flag: given, mode } = only(options, api, ['encoding', 'flag', 'mode']);
  const flag = given || defaultFlag;
  checkMode(mode);
  if (!['w', 'a', 'wx'].includes(flag)) host.unmodelled(`fs.${api} with the flag ${flag}`);
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) throw invalidArgType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  const bytes = copyBytes(data, encoding);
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

const copying = (syscall) => (file, destination, mode) => {
  const target = locate(destination, syscall === 'rename' ? 'newPath' : 'dest');
  if (syscall !== 'rename') checkBits(mode);
  return {
    writes: syscall === 'rename',
    target,
    run() {
      if (existing(file, syscall, target) === FOLDER || sizeOf(target) === FOLDER) host.unmodelled(`fs.${syscall} on a folder`);
      if (!inFolder(target)) fail(absence(target.path), syscall, file, target);
      if (mode & constants.COPYFILE_EXCL && sizeOf(target) !== undefined) fail('EEXIST', syscall, file, target);
      host.file('write', target.path, host.file('read', file.path));
      if (syscall === 'rename' && target.path !== file.path) host.file('remove', file.path);
    },
  };
};

const statting = (syscall) => (file, options) => {
  onlyIf(options === undefined || (typeof options === 'object' && options !== null), `fs.${syscall}`);
  const { throwIfNoEntry = true } = only(options, syscall, ['throwIfNoEntry']);
  return {
    run() {
      const ofLink = syscall === 'lstat' && host.file('isLink', file.path);
      if (!ofLink && !throwIfNoEntry && sizeOf(file) === undefined) return undefined;
      return require('internal/file_stats').statsOf(file.path, ofLink ? undefined : existing(file, syscall));
    },
  };
};

// Each takes the located file and the call's other arguments, checks them, and returns the work to do.
const operations = {
  readFile(file, options) {
    const { encoding, flag = 'r' } = only(options, 'readFile', ['encoding', 'flag', 'signal']);
    if (flag !== 'r') host.unmodelled(`fs.readFile with the flag ${flag}`);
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
  realpath: (file, options) => namingOptions(options, 'realpath') && ({
    run: () => (sizeOf(file) === undefined ? host.unmodelled('fs.realpath of a missing file') : host.file('real', file.path)),
  }),
  access: (file, mode) => checkBits(mode) ?? ({
    run() {
      existing(file, 'access');
      // The program is taken to own the file. Whether it runs as root, which needs next to no permission, is not known.
      const permissions = host.file('permissions', file.path);
      if (mode & constants.X_OK && sizeOf(file) !== FOLDER && !(permissions & 0o111)) fail('EACCES', 'access', file);
      if (mode & ~(permissions >> 6)) host.unmodelled('fs.access to a file that only root may use');
    },
  }),
  truncate(file, length = 0) {
    onlyIf(Number.isInteger(length), 'fs.truncate');
    return {
      writes: true,
      hops: () => (sizeOf(file) >= 0 ? 3 : 1),
      run() {
        if (existing(file, 'open') === FOLDER) fail('EISDIR', 'open', file);
        const kept = length > 0 ? Buffer.concat([Buffer.from(host.file('read', file.path))], length) : Buffer.alloc(0);
        host.file('write', file.path, kept.buffer);
      },
    };
  },
  readdir(file, options) {
    const { withFileTypes } = namingOptions(options, 'readdir', ['withFileTypes']);
    return {
      deep: true,
      run() {
        if (existing(file, 'scandir') !== FOLDER) fail('ENOTDIR', 'scandir', file);
        return host.file('list', file.path).map((name) => (withFileTypes ? require('internal/file_stats').entryOf(file, name) : name));
      },
    };
  },
  mkdir(file, options) {
    const { recursive = false, mode } = only(typeof options === 'number' || typeof options === 'string' ? { mode: options } : { recursive: options?.recursive, mode: options?.mode }, 'mkdir', ['recursive', 'mode']);
    validateBoolean(recursive, 'options.recursive');
    checkMode(mode);
    const missing = recursive ? missingFolders(file.path) : [file.path];
    return {
      writes: true,
      target: missing.length > 1 ? locate(missing[0]) : undefined,
      // Node works up to the first folder that it can make, and down again. One that exists gets a stat.
      hops: () => (missing.length === 0 ? 2 : absence(file.path) === 'ENOTDIR' ? 1 : 2 * missing.length - 1),
      run() {
        if (sizeOf(file) !== undefined && !(recursive && sizeOf(file) === FOLDER)) fail('EEXIST', 'mkdir', file);
        if (!inFolder(file) && !(recursive && absence(file.path) === 'ENOENT')) fail(absence(file.path), 'mkdir', file);
        const made = missingFolders(file.path);
        for (const path of made) host.file('mkdir', path);
        return recursive ? made[0] : undefined;
      },
    };
  },
  mkdtemp(prefix, options) {
    namingOptions(options, 'mkdtemp');
    if (prefix.given.endsWith('X')) host.unmodelled('fs.mkdtemp with a prefix that ends in X');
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
  rmdir: (file, options = {}) => validateObject(options, 'options') ?? (only(options, 'rmdir', []) && {
    writes: true,
    run() {
      if (existing(file, 'rmdir') !== FOLDER) fail('ENOTDIR', 'rmdir', file);
      if (host.file('list', file.path).length) fail('ENOTEMPTY', 'rmdir', file);
      host.file('remove', file.path);
    },
  }),
  rm(file, options = {}) {
    validateObject(options, 'options');
    const { force, recursive, maxRetries, retryDelay } = { force: false, recursive: false, maxRetries: 0, retryDelay: 0, ...only(options, 'rm', ['force', 'recursive', 'maxRetries', 'retryDelay']) };
    validateBoolean(recursive, 'options.recursive');
    validateInteger(retryDelay, 'options.retryDelay', 0, 2 ** 31 - 1);
    validateInteger(maxRetries, 'options.maxRetries', 0, 2 ** 32 - 1);
    validateBoolean(force, 'options.force');
    return {
      writes: true,
      deep: true,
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

module.exports = { operations, constants };
