// Open files: the calls that take a descriptor, and FileHandle.

const { Buffer } = require('buffer');
const { operations } = require('internal/file_operations');
const { FOLDER, locate, sizeOf, existing, fail, runNow, settling, runLater } = require('internal/file_system');

const FIRST = 70_017;
const table = new Map();
let opened = 0;

const contentOf = (file) => Buffer.from(host.file('read', file.path));
const isPosition = (position) => typeof position === 'number' && position >= 0;

function open(path, flags) {
  const file = locate(path);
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
  if (!(fd >= FIRST)) host.unmodelled(`fs.${syscall} on the descriptor ${fd}`);
  const entry = table.get(fd);
  return {
    // Closing races nothing.
    file: entry && syscall !== 'close' ? entry.file : locate(''),
    writes: syscall === 'write',
    reads: syscall === 'read' && entry?.at === 0,
    run() {
      if (!entry || entry[syscall] === false) fail('EBADF', syscall);
      if (syscall !== 'close' && sizeOf(entry.file) === undefined) host.unmodelled('an open file that has been removed');
      return run(entry);
    },
  };
}

function read(fd, buffer = {}, ...range) {
  const given = ArrayBuffer.isView(buffer) ? range[0] : buffer;
  const options = typeof given === 'object' ? given ?? {} : { offset: range[0], length: range[1], position: range[2] };
  const target = ArrayBuffer.isView(buffer) ? buffer : options.buffer ?? Buffer.alloc(16384);
  const { offset = 0, length = target.length - offset, position } = options;
  if (!(length > 0 && offset + length <= target.length)) host.unmodelled('fs.read of an empty or invalid range');
  return on(fd, 'read', (entry) => {
    if (sizeOf(entry.file) === FOLDER) fail('EISDIR', 'read');
    const from = isPosition(position) ? position : entry.at;
    const part = contentOf(entry.file).subarray(from, from + length);
    target.set(part, offset);
    if (!isPosition(position)) entry.at += part.length;
    return [part.length, target];
  });
}

function write(fd, data, ...rest) {
  if (typeof data !== 'string' && (!(data instanceof Uint8Array) || (rest[0] && typeof rest[0] === 'object'))) host.unmodelled('fs.write with these arguments');
  const [offset, length, position] = typeof data === 'string' ? [0, undefined, rest[0]] : rest;
  const bytes = (typeof data === 'string' ? Buffer.from(data, rest[1]) : Buffer.from(data)).subarray(offset ?? 0).subarray(0, length ?? undefined);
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
    return [bytes.length, data];
  });
}

const calls = {
  open, read, write,
  close: (fd) => on(fd, 'close', () => table.delete(fd) && []),
  fstat: (fd) => on(fd, 'fstat', ({ file }) => [operations.stat(file).run()]),
  fsync: (fd) => on(fd, 'fsync', () => []),
};

function callNow(name, args) {
  if (name === 'write' && (args[0] === 1 || args[0] === 2)) {
    host.write(args[0], String(args[1]));
    return Buffer.byteLength(args[1]);
  }
  return runNow(calls[name](...args))[0];
}

function callLater(name, args, done) {
  runLater(name, calls[name](...args), (error, values = []) => done(error, ...values));
}

function promised(name, work, shape = (value) => value, hops = 1) {
  return new Promise((resolve, reject) => {
    runLater(name, work(), settling((error, values) => (error ? reject(error) : resolve(shape(...values)))), hops);
  });
}

class FileHandle {
  #closing;

  constructor(fd) { this.fd = fd; }

  #call(name, work, shape, hops) {
    if (this.#closing) host.unmodelled('a FileHandle that has been closed');
    return promised(name, work, shape, hops);
  }

  read(...args) { return this.#call('read', () => read(this.fd, ...args), (bytesRead, buffer) => ({ __proto__: null, bytesRead, buffer })); }
  write(...args) { return this.#call('write', () => write(this.fd, ...args), (bytesWritten, buffer) => ({ __proto__: null, bytesWritten, buffer })); }
  stat() { return this.#call('fstat', () => calls.fstat(this.fd)); }
  sync() { return this.#call('fsync', () => calls.fsync(this.fd)); }
  writeFile(data, options) { return this.#call('write', () => write(this.fd, Buffer.from(data, options?.encoding ?? options)), () => {}); }
  appendFile(data, options) { return this.writeFile(data, options); }

  readFile(options) {
    const encoding = typeof options === 'string' ? options : options?.encoding;
    const rest = (entry) => [contentOf(entry.file).subarray(entry.at, (entry.at = sizeOf(entry.file)))];
    return this.#call('readFile', () => on(this.fd, 'read', rest), (bytes) => (encoding ? bytes.toString(encoding) : bytes), 2);
  }

  close() {
    if (this.#closing) return this.#closing;
    const { fd } = this;
    this.fd = -1;
    return (this.#closing = promised('close', () => calls.close(fd)));
  }

  [Symbol.for('nodejs.util.inspect.custom')]() { host.unmodelled('printing a FileHandle'); }
}
host.complete(FileHandle.prototype, 'FileHandle.prototype');

const openHandle = (...args) => promised('open', () => open(...args), (fd) => new FileHandle(fd));

module.exports = { callNow, callLater, openHandle };
