// fs.Stats and fs.Dirent.

const { join } = require('path');
const { FOLDER } = require('internal/file_system');

const TIMES = ['mtime', 'mtimeMs'];
const UNKNOWN = 'dev ino mode nlink uid gid rdev blksize blocks atime ctime birthtime atimeMs ctimeMs birthtimeMs'.split(' ');
const no = () => false;

// size is undefined for a symbolic link.
function kindOf(size, shownAs) {
  return Object.defineProperty({
    isFile: () => size >= 0, isDirectory: () => size === FOLDER, isSymbolicLink: () => size === undefined,
    isFIFO: no, isSocket: no, isBlockDevice: no, isCharacterDevice: no,
  }, Symbol.for('nodejs.util.inspect.custom'), { get: () => host.unmodelled(`printing ${shownAs}`) });
}

const ownSize = (path) => (host.file('isLink', path) ? undefined : host.file('size', path));

function statsOf(path, size) {
  const mtimeMs = size >= 0 ? host.file('modified', path) : undefined;
  const stats = Object.assign(kindOf(size, 'fs.Stats'), size >= 0 && { size }, mtimeMs && { mtimeMs, mtime: new Date(Math.round(mtimeMs)) });
  return host.lacks(stats, 'fs.Stats', [...UNKNOWN, ...(size >= 0 ? [] : ['size']), ...(mtimeMs ? [] : TIMES)]);
}

function entryOf(folder, name) {
  const entry = Object.assign(kindOf(ownSize(join(folder.path, name)), 'fs.Dirent'), { name }, host.has('direntsKnowTheirFolder') && { parentPath: folder.given });
  return host.lacks(entry, 'fs.Dirent', ['path']);
}

module.exports = { statsOf, entryOf };
