// Open files: the calls that take a descriptor.

const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue, onlyIf, outOfRange, validateInteger, validateObject } = require('internal/errors');
const { operations } = require('internal/file_operations');
const { FOLDER, locate, sizeOf, existing, fail, only, checkMode, runNow, runLater } = require('internal/file_system');

const FIRST = 70_017;
const table = new Map();
let opened = 0;

const contentOf = (file) => Buffer.from(host.file('read', file.path));
const isPosition = (position) => typeof position === 'number' && position >= 0;

const asBytes = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

function open(path, flags, mode) {
  const file = locate(path);
  checkMode(mode);
  flags ??= 'r';
  if (!/^(r|wx?|a)\+?$/.test(flags)) host.unmodelled(`fs.open with the flag ${flags}`);
  const create = flags[0] !== 'r' && operations.writeFile(file, '', { flag: flags.replace('+', '') });
  return {
    file,
    writes: Boolean(create),
    run() {
      if (create) create.run();
      else if (existing(file, 'open') === FOLDER && flags !== 'r') fail('EISDIR', 'open', file);
      const fd = FIRST + opened++;
      host.standIn(`${fd}`);
      table.set(fd, { file, at: 0, appends: flags[0] === 'a', read: /[r+]/.test(flags), write: flags !== 'r' });
      return [fd];
    },
  };
}

// Work on an open file. run takes its entry, and gives the callback's values.
function on(fd, syscall, run) {
  validateInteger(fd, 'fd', 0, 2 ** 31 - 1);
  if (fd < FIRST) host.unmodelled(`fs.${syscall} on the descriptor ${fd}`);
  const entry = table.get(fd);
  return {
    // Closing races nothing.
    file: entry && syscall !== 'close' ? entry.file : locate(''),
    writes: syscall === 'write' || syscall === 'ftruncate',
    reads: syscall === 'read' && entry?.at === 0,
    run() {
      if (!entry || entry[syscall] === false) fail('EBADF', syscall);
      if (syscall !== 'close' && sizeOf(entry.file) === undefined) host.unmodelled('an open file that has been removed');
      return run(entry);
    },
  };
}

// Takes (buffer, offset, length, position), (buffer, options) or (options). Work that reads nothing has its result at hand.
function read(fd, first, ...range) {
  const hasBuffer = ArrayBuffer.isView(first) || range.length > 1;
  const given = hasBuffer ? range[0] : first;
  const options = hasBuffer && (typeof given !== 'object' || range.length > 1 && given === null) ? { offset: given, length: range[1], position: range[2] } : given ?? {};
  validateObject(options, 'options');
  const buffer = hasBuffer ? first : options.buffer === undefined ? Buffer.alloc(16384) : options.buffer;
  if (!ArrayBuffer.isView(buffer)) throw invalidArgType('buffer', 'an instance of Buffer, TypedArray, or DataView', buffer);
  const offset = options.offset ?? 0;
  validateInteger(offset, 'offset', 0);
  const length = options.length ?? buffer.byteLength - offset;
  if (length === 0) return { atHand: [0, buffer] };
  if (buffer.byteLength === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  if (length < 0 || offset + length > buffer.byteLength) throw outOfRange('length', length < 0 ? '>= 0' : `<= ${buffer.byteLength - offset}`, length);
  const position = typeof options.position === 'bigint' ? Number(options.position) : options.position ?? -1;
  if (!Number.isInteger(length) || !Number.isSafeInteger(position) || position < -1) host.unmodelled('fs.read with this length or position');
  return readInto(fd, [asBytes(buffer).subarray(offset, offset + length)], position, buffer);
}

function readInto(fd, targets, position, result) {
  return on(fd, 'read', (entry) => {
    if (sizeOf(entry.file) === FOLDER) fail('EISDIR', 'read');
    const rest = contentOf(entry.file).subarray(isPosition(position) ? position : entry.at);
    const count = targets.reduce((done, target) => done + rest.copy(target, 0, done), 0);
    if (!isPosition(position)) entry.at += count;
    return [count, result];
  });
}

function bytesOfAll(buffers) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) throw invalidArgType('buffers', 'an ArrayBufferView[]', buffers);
  return buffers.map(asBytes);
}

// Takes (text, position, encoding), (buffer, offset, length, position) or (buffer, options).
function write(fd, data, ...rest) {
  if (typeof data === 'string') {
    if (rest[1] === 'hex' && data.length % 2) throw invalidArgValue('encoding', rest[1], `is invalid for data of length ${data.length}`);
    return writeBytes(fd, Buffer.from(data, Buffer.isEncoding(rest[1]) ? rest[1] : 'utf8'), rest[0], data);
  }
  if (!ArrayBuffer.isView(data)) throw invalidArgType('buffer', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  const options = typeof rest[0] === 'object' ? rest[0] ?? {} : { offset: rest[0], length: rest[1], position: rest[2] };
  const offset = options.offset ?? 0;
  validateInteger(offset, 'offset', 0);
  const room = data.byteLength - offset;
  const length = typeof options.length === 'number' ? options.length : room;
  if (room < 0) throw outOfRange('offset', `<= ${data.byteLength}`, offset);
  if (length > room || length < 0) throw outOfRange('length', length < 0 ? '>= 0' : `<= ${room}`, length);
  validateInteger(length, 'length');
  return writeBytes(fd, asBytes(data).subarray(offset, offset + length), options.position, data);
}

function writeBytes(fd, bytes, position, result) {
  return on(fd, 'write', (entry) => {
    const size = sizeOf(entry.file);
    const at = entry.appends ? size : isPosition(position) ? position : entry.at;
    if (at === size) {
      host.file('append', entry.file.path, new Uint8Array(bytes).buffer);
    } else {
      const content = new Uint8Array(Math.max(size, at + bytes.length));
      content.set(contentOf(entry.file));
      content.set(bytes, at);
      host.file('write', entry.file.path, content.buffer);
    }
    if (!isPosition(position)) entry.at = at + bytes.length;
    return [bytes.length, result];
  });
}

function ftruncate(fd, length = 0) {
  const work = on(fd, 'ftruncate', (entry) => {
    if (!entry.write) host.unmodelled('fs.ftruncate on a file that is open only for reading');
    operations.truncate(entry.file, length).run();
    return [];
  });
  validateInteger(length, 'len');
  return work;
}

const calls = {
  open, read, write, ftruncate,
  readv: (fd, buffers, position) => (bytesOfAll(buffers).length ? readInto(fd, bytesOfAll(buffers), position, buffers) : host.unmodelled('fs.readv into no buffers')),
  writev: (fd, buffers, position) => (bytesOfAll(buffers).length ? writeBytes(fd, Buffer.concat(bytesOfAll(buffers)), position, buffers) : { atHand: [0, buffers] }),
  fdatasync: (fd) => on(fd, 'fdatasync', () => []),
  close: (fd) => on(fd, 'close', () => table.delete(fd) && []),
  fstat: (fd, options) => only(options, 'fstat', []) && on(fd, 'fstat', ({ file }) => [operations.stat(file).run()]),
  fsync: (fd) => on(fd, 'fsync', () => []),
};

// Unlike a FileHandle, these forms have no default for a part of the range.
function checkReadForm(name, [, buffer, offset, length, ...rest]) {
  if (name !== 'read') return;
  const hasOptions = length === undefined && rest.length === 0 && typeof (offset ?? {}) === 'object';
  onlyIf(ArrayBuffer.isView(buffer) && (hasOptions || (typeof offset === 'number' && typeof length === 'number')), 'fs.read');
}

function callNow(name, args) {
  if (name === 'write' && (args[0] === 1 || args[0] === 2)) {
    if (args.length > 2) host.unmodelled('fs.writeSync of part of its data to stdout or stderr');
    host.write(args[0], String(args[1]));
    return Buffer.byteLength(args[1]);
  }
  checkReadForm(name, args);
  const work = calls[name](...args);
  return (work.atHand ?? runNow(work))[0];
}

function callLater(name, args, done) {
  if (args.length > 2) checkReadForm(name, args);
  const work = calls[name](...args);
  if (work.atHand) process.nextTick(done, null, ...work.atHand);
  else runLater(name, work, (error, values = []) => done(error, ...values));
}

module.exports = { calls, callNow, callLater, contentOf, on };
