// fs.createReadStream and fs.createWriteStream.

const { Buffer } = require('buffer');
const { invalidArgType, outOfRange, validateInteger } = require('internal/errors');
const { Readable, Writable, derive } = require('internal/streams/classes');
const { lifeOf } = require('internal/streams/lifecycle');
const { callLater } = require('internal/descriptors');
const { locate, only } = require('internal/file_system');

const OPTIONS = ['encoding', 'flags', 'mode', 'highWaterMark', 'start', 'signal', 'emitClose', 'autoClose', 'fd'];
// A function to call when the read or write under way has ended, or null while there is none.
const AFTER_IO = Symbol('afterIO');

// How the stream reaches its file: as callLater does, or through a FileHandle.
const CALL = Symbol('call');

function setUp(stream, path, options, flags) {
  Object.assign(stream, { fd: null, [CALL]: callLater, [AFTER_IO]: null });
  const { fd, start } = options;
  if (fd === undefined || fd === null) {
    const { given } = locate(path);
    Object.assign(stream, { path: path.href ? given : path, flags: options.flags ?? flags, mode: options.mode ?? 0o666 });
  } else if (typeof fd === 'number') {
    validateInteger(fd, 'fd', 0, 2 ** 31 - 1);
    stream.fd = fd;
  } else if (typeof fd.fd === 'number') {
    Object.assign(stream, { fd: fd.fd, [CALL]: require('internal/file_handle').lend(fd, () => stream.close()) });
  } else {
    throw invalidArgType('options.fd', 'of type number or an instance of FileHandle', fd);
  }
  if (start !== undefined) validateInteger(start, 'start', 0);
  return Object.assign(stream, { start, pos: start });
}

// Old code, graceful-fs among it, replaces the open method with one that emits 'open' or 'error'.
function openByHand(stream, callback) {
  const { emit } = stream;
  stream.emit = function (type, ...args) {
    if (type === 'open' || type === 'error') this.emit = emit;
    if (type === 'open') callback();
    if (type === 'error') callback(args[0]);
    else emit.call(this, type, ...args);
  };
  stream.open();
}

function perform(stream, name, args, done) {
  stream[AFTER_IO] = () => {};
  stream[CALL](name, [stream.fd, ...args, stream.pos], (error, count) => {
    const after = stream[AFTER_IO];
    stream[AFTER_IO] = null;
    if (!error && stream.pos !== undefined) stream.pos += count;
    if (name === 'write' || !stream.destroyed) done(error, count);
    after();
  });
}

const shared = {
  open() { host.unmodelled('the open method of a file stream'); },

  _construct(callback) {
    if (this.fd !== null) return callback();
    if (this.open !== shared.open) return openByHand(this, callback);
    return callLater('open', [this.path, this.flags, this.mode], (error, fd) => {
      if (!error) this.fd = fd;
      callback(error);
      if (error) return;
      this.emit('open', fd);
      this.emit('ready');
    });
  },

  _destroy(error, callback) {
    if (this[AFTER_IO]) this[AFTER_IO] = () => this._destroy(error, callback);
    else if (this.fd === null) callback(error);
    else {
      this[CALL]('close', [this.fd], (failure) => callback(failure || error));
      this.fd = null;
    }
  },

  get autoClose() { return lifeOf(this).autoDestroy; },
  set autoClose(value) { lifeOf(this).autoDestroy = value; },
  get pending() { return this.fd === null; },
};

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = only(given, 'createReadStream', [...OPTIONS, 'end']);
  Object.assign(setUp(this, path, options, 'r'), { bytesRead: 0, end: options.end === undefined ? Infinity : options.end });
  if (this.end !== Infinity) validateInteger(this.end, 'end', 0);
  if (this.start > this.end) throw outOfRange('start', `<= "end" (here: ${this.end})`, this.start);
  Readable.call(this, { ...options, autoDestroy: options.autoClose, highWaterMark: options.highWaterMark ?? 65536 });
}

derive(ReadStream, Readable, shared, {
  _read(wanted) {
    const size = Math.min(wanted, this.end - (this.pos ?? this.bytesRead) + 1);
    if (size <= 0) {
      this.push(null);
      return;
    }
    const buffer = Buffer.alloc(size);
    perform(this, 'read', [buffer, 0, size], (error, count) => {
      if (error) return lifeOf(this).fail(error);
      this.bytesRead += count;
      return this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  },

  close(callback) {
    if (callback) require('internal/streams/finished').finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = only(given, 'createWriteStream', OPTIONS);
  setUp(this, path, options, 'w').bytesWritten = 0;
  Writable.call(this, { ...options, autoDestroy: options.autoClose, defaultEncoding: options.encoding });
}

derive(WriteStream, Writable, shared, {
  _writev(chunks, callback) {
    const bytes = Buffer.concat(chunks.map(({ chunk }) => chunk));
    perform(this, 'write', [bytes, 0, bytes.length], (error, count = 0) => {
      this.bytesWritten += count;
      callback(error ?? (this.destroyed ? require('internal/streams/lifecycle').errors.destroyed('write') : undefined));
    });
  },

  close(callback) {
    if (callback && this.closed) process.nextTick(callback);
    else if (callback) this.on('close', callback);
    if (callback && this.closed) return;
    if (!this.autoClose) this.on('finish', () => this.destroy());
    this.end();
  },

  destroySoon() { this.end(); },
});

host.complete(ReadStream, 'fs.ReadStream');
host.complete(WriteStream, 'fs.WriteStream');

module.exports = { ReadStream, WriteStream };
