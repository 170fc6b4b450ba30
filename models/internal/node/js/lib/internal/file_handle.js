// fs.promises.open and its FileHandle.

const EventEmitter = require('events');
const { Buffer } = require('buffer');
const { calls, contentOf, on } = require('internal/descriptors');
const { abortedBy, invalidArgType, validateBoolean } = require('internal/errors');
const { FOLDER, fail, only, sizeOf, settling, runLater } = require('internal/file_system');

// The most that Node reads or writes in one trip through the thread pool.
const CHUNK = 512 * 1024;

// Gives the values that a callback would get.
function perform(name, work, hops = 1) {
  return work.atHand ?? new Promise((resolve, reject) => {
    runLater(name, work, settling((error, values) => (error ? reject(error) : resolve(values))), hops);
  });
}

const call = (name, ...args) => perform(name, calls[name](...args));

function stopIfAborted(signal) {
  if (signal?.aborted) throw abortedBy(signal);
}

const isIterable = (data) => typeof data === 'object' && !ArrayBuffer.isView(data) && Boolean(data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]);

function checkWrite(api, data, given) {
  const options = only(given, api, ['encoding', 'flag', 'mode', 'signal', 'flush']);
  validateBoolean(options.flush ?? false, 'options.flush');
  if (typeof data !== 'string' && !ArrayBuffer.isView(data) && !isIterable(data)) throw invalidArgType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  stopIfAborted(options.signal);
  return options;
}

async function writeAll(fd, data, { encoding, signal }) {
  async function writePart(part) {
    const bytes = ArrayBuffer.isView(part) ? part : Buffer.from(part, encoding || 'utf8');
    for (let at = 0; at < bytes.byteLength; at += CHUNK) {
      stopIfAborted(signal);
      await call('write', fd, bytes, at, Math.min(CHUNK, bytes.byteLength - at));
    }
  }

  stopIfAborted(signal);
  if (!isIterable(data)) return writePart(data);
  for await (const part of data) {
    stopIfAborted(signal);
    await writePart(part);
    stopIfAborted(signal);
  }
  return undefined;
}

async function readAll(fd, given) {
  const { encoding, signal } = only(given, 'readFile', ['encoding', 'flag', 'signal']);
  stopIfAborted(signal);
  // The first trip is a stat, which only a signal can tell from the read.
  if (signal) await call('fstat', fd);
  stopIfAborted(signal);
  const [bytes] = await perform('readFile', on(fd, 'read', (entry) => {
    const size = sizeOf(entry.file);
    if (size === FOLDER) fail('EISDIR', 'read');
    if (size > CHUNK) host.unmodelled('FileHandle.readFile of over 512 KiB');
    return [contentOf(entry.file).subarray(entry.at, (entry.at = Math.max(size, entry.at)))];
  }), signal ? 1 : 2);
  return encoding ? bytes.toString(encoding) : bytes;
}

const counted = (name, countKey, dataKey) => async (fd, ...args) => {
  const [count, data] = await (name === 'write' && args[0]?.byteLength === 0 ? [0, args[0]] : call(name, fd, ...args));
  return { __proto__: null, [countKey]: count, [dataKey]: data };
};
const plain = (name) => async (...args) => (await call(name, ...args))[0];
const writeFile = async (fd, data, options) => writeAll(fd, data, checkWrite('writeFile', data, options));

// Each method, with the name of the call that an error gives.
const METHODS = {
  read: ['read', counted('read', 'bytesRead', 'buffer')],
  readv: ['readv', counted('readv', 'bytesRead', 'buffers')],
  write: ['write', counted('write', 'bytesWritten', 'buffer')],
  writev: ['writev', counted('writev', 'bytesWritten', 'buffers')],
  stat: ['fstat', plain('fstat')],
  sync: ['fsync', plain('fsync')],
  datasync: ['fdatasync', plain('fdatasync')],
  truncate: ['ftruncate', plain('ftruncate')],
  readFile: ['readFile', readAll],
  writeFile: ['writeFile', writeFile],
  appendFile: ['writeFile', writeFile],
};

let lend;

class FileHandle extends EventEmitter {
  #fd;
  // The file closes when nothing uses it: no call under way, no stream, and not the program.
  #users = 1;
  #closing;
  #startClosing;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() { return this.#fd; }
  createReadStream(options) { return new (require('internal/file_streams').ReadStream)(undefined, { ...options, fd: this }); }
  createWriteStream(options) { return new (require('internal/file_streams').WriteStream)(undefined, { ...options, fd: this }); }

  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve) => { this.#startClosing = resolve; }).then(() => {});
    this.#release();
    this.emit('close');
    return this.#closing;
  };

  #release() {
    if (--this.#users > 0) return;
    this.#startClosing(call('close', this.#fd));
    this.#fd = -1;
  }

  static {
    for (const [name, [syscall, run]] of Object.entries(METHODS)) {
      this.prototype[name] = async function (...args) {
        if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
        this.#users++;
        try {
          return await run(this.#fd, ...args);
        } finally {
          this.#release();
        }
      };
    }
    if (Symbol.asyncDispose) this.prototype[Symbol.asyncDispose] = async function () { await this.close(); };

    // Lets a stream use a handle until it closes it. Gives a function like callLater.
    lend = (handle, onClose) => {
      handle.#users++;
      handle.on('close', onClose);
      return (name, [, ...args], done) => {
        if (name === 'close') handle.#release();
        handle[name](...args).then((result) => done(null, result?.bytesRead ?? result?.bytesWritten), done);
      };
    };
  }
}
host.complete(FileHandle.prototype, 'FileHandle.prototype');

const open = async (...args) => new FileHandle((await call('open', ...args))[0]);

// readFile, writeFile and appendFile of fs.promises, trip by trip.
async function wholeFile(name, target, ...args) {
  if (name === 'readFile') return readAll(target.fd, ...args);
  const options = checkWrite(name, ...args);
  if (target instanceof FileHandle) return writeAll(target.fd, args[0], options);
  if (host.has('oneHopFiles') && !isIterable(args[0])) host.unmodelled(`fs.promises.${name} with signal or flush on this release`);
  const handle = await open(target, options.flag || name[0], options.mode);
  try {
    await writeAll(handle.fd, args[0], options);
    return options.flush ? await handle.sync() : undefined;
  } finally {
    await handle.close();
  }
}

module.exports = { lend, open, wholeFile };
