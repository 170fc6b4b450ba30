// fs.Stats and fs.Dirent.

const { join } = require('path');
const { FOLDER } = require('internal/file_system');

const TIMES = ['mtime', 'mtimeMs'];
const UNKNOWN = 'dev ino mode nlink uid gid rdev blksize blocks atime ctime birthtime atimeMs ctimeMs birthtimeMs'.split(' ');
const SIZE = Symbol('size');

// The size is undefined for a symbolic link.
const kinds = {
  isFile() { return this[SIZE] >= 0; },
  isDirectory() { return this[SIZE] === FOLDER; },
  isSymbolicLink() { return this[SIZE] === undefined; },
  isFIFO: () => false, isSocket: () => false, isBlockDevice: () => false, isCharacterDevice: () => false,
};

function Stats() { host.unmodelled('new fs.Stats'); }
function Dirent() { host.unmodelled('new fs.Dirent'); }
for (const type of [Stats, Dirent]) host.complete(Object.assign(type.prototype, kinds), `fs.${type.name}.prototype`);

const make = (type, size) => Object.create(type.prototype, { [SIZE]: { value: size } });

const ownSize = (path) => (host.file('isLink', path) ? undefined : host.file('size', path));

function statsOf(path, size) {
  const mtimeMs = size >= 0 ? host.file('modified', path) : undefined;
  const stats = Object.assign(make(Stats, size), size >= 0 && { size }, mtimeMs && { mtimeMs, mtime: new Date(Math.round(mtimeMs)) });
  return host.lacks(stats, 'fs.Stats', [...UNKNOWN, ...(size >= 0 ? [] : ['size']), ...(mtimeMs ? [] : TIMES)]);
}

function entryOf(folder, name) {
  return Object.assign(make(Dirent, ownSize(join(folder.path, name))), { name }, host.has('direntsKnowTheirFolder') && { parentPath: folder.given });
}

module.exports = { Dirent, Stats, statsOf, entryOf };
