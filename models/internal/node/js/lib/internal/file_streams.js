// fs.createReadStream and fs.createWriteStream.

const { Buffer } = require('buffer');
const { Readable, Writable, derive } = require('internal/streams/classes');
const { callLater } = require('internal/descriptors');
const { locate, only } = require('internal/file_system');

const OPTIONS = ['encoding', 'flags', 'mode', 'highWaterMark', 'start', 'signal', 'emitClose', 'autoClose'];
// A function to call when the read or write under way has ended, or null while there is none.
const AFTER_IO = Symbol('afterIO');

function setUp(stream, path, options, flags) {
  locate(path);
  if (options.autoClose !== undefined && !options.autoClose) host.unmodelled('a file stream that does not close itself');
  return Object.assign(stream, { path, fd: null, flags: options.flags ?? flags, pos: options.start, [AFTER_IO]: null });
}

function perform(stream, name, args, done) {
  stream[AFTER_IO] = () => {};
  callLater(name, [stream.fd, ...args, stream.pos], (error, count) => {
    const after = stream[AFTER_IO];
    stream[AFTER_IO] = null;
    if (!error && stream.pos !== undefined) stream.pos += count;
    if (name === 'write' || !stream.destroyed) done(error, count);
    after();
  });
}

const shared = {
  _construct(callback) {
    callLater('open', [this.path, this.flags], (error, fd) => {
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
      callLater('close', [this.fd], (failure) => callback(failure || error));
      this.fd = null;
    }
  },

  get pending() { return this.fd === null; },
};

function ReadStream(path, given) {
  const options = only(given, 'createReadStream', [...OPTIONS, 'end']);
  Object.assign(setUp(this, path, options, 'r'), { bytesRead: 0, end: options.end ?? Infinity });
  Readable.call(this, { ...options, highWaterMark: options.highWaterMark ?? 65536 });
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
      if (error) return this.destroy(error);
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
  const options = only(given, 'createWriteStream', OPTIONS);
  setUp(this, path, options, 'w').bytesWritten = 0;
  Writable.call(this, { ...options, defaultEncoding: options.encoding });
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
    if (!this.closed) this.end();
  },

  destroySoon() { this.end(); },
});

host.complete(ReadStream, 'fs.ReadStream');
host.complete(WriteStream, 'fs.WriteStream');

module.exports = { ReadStream, WriteStream };
