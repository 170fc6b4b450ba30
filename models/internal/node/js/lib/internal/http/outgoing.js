// http.OutgoingMessage: when the parts of a message reach its socket, and when 'drain' and 'finish' follow.

const EventEmitter = require('events');
const { Buffer } = require('buffer');
const { coded, invalidArgType } = require('internal/errors');
const { Stream, derive } = require('internal/streams/classes');
const { errors } = require('internal/streams/lifecycle');
const { defaultMarks } = require('internal/streams/side');
const { HEADERS, headerMethods } = require('internal/http/head');

// held are the writes of a corked, chunked message, which become one chunk. outcome is set once the last write has called back.
const STATE = Symbol('state');
const CRLF = Buffer.from('\r\n');
const ignore = () => {};
const countsCorks = host.has('messagesHoldChunks');
const remembersFinish = host.has('endCallbacksHearErrors');

function OutgoingMessage(options) {
  Stream.call(this);
  Object.assign(this, {
    [STATE]: {
      socket: null, corks: 0, held: [], heldSize: 0, written: 0, needsDrain: false, error: null, endCallbacks: [], outcome: undefined,
      highWaterMark: (host.has('messagesTakeOptions') ? options?.highWaterMark : undefined) ?? defaultMarks.bytes,
      rejectsBody: options?.rejectNonStandardBodyWrites,
    },
    [HEADERS]: null, outputData: [], outputSize: 0, writable: true, destroyed: false, _last: false, chunkedEncoding: false, shouldKeepAlive: true,
    maxRequestsOnConnectionReached: false, useChunkedEncodingByDefault: true, sendDate: false, _removedConnection: false, _removedContLen: false, _removedTE: false,
    strictContentLength: false, _contentLength: null, _hasBody: true, _trailer: '', finished: false, _headerSent: false, _closed: false, _header: null,
    _keepAliveTimeout: 0, _onPendingData: ignore,
  });
}

function emitClose(message) {
  message._closed = true;
  message.emit('close');
}

function drainIf(message, hasRoom) {
  if (!hasRoom || !message[STATE].needsDrain) return;
  message[STATE].needsDrain = false;
  message.emit('drain');
}

function failLater(message, error, callback) {
  const isOver = () => (host.has('destroyedMessagesAreQuiet') ? message.destroyed : message._closed);
  if (message.destroyed && host.has('destroyedMessagesAreQuiet')) return;
  process.nextTick(() => {
    callback(error);
    if (!isOver()) message.emit('error', error);
  });
}

function checkLength(message, total, isFinal) {
  const stated = message._contentLength;
  const binds = message.strictContentLength && stated !== null && message._hasBody && !message._removedContLen && !message.chunkedEncoding && !message.hasHeader('transfer-encoding');
  if (binds && (isFinal ? total !== stated : total > stated)) {
    throw coded(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', `Response body's content-length of ${total} byte(s) does not match the content-length of ${stated} byte(s) set in header`);
  }
}

function makeHead(message, bodyLength) {
  if (message._header) return;
  if (bodyLength !== undefined) message._contentLength = bodyLength;
  message._implicitHeader();
}

function sendChunk(message, size, pieces, callback) {
  message._send(size.toString(16), 'latin1', null);
  message._send(CRLF, null, null);
  for (const { chunk, encoding } of pieces) message._send(chunk, encoding, null);
  return message._send(CRLF, null, callback);
}

function releaseHeld(message) {
  const state = message[STATE];
  const { held, heldSize, socket } = state;
  if (state.corks || held.length === 0) return false;
  const lost = host.has('writesCorkTheMessage') && (message.destroyed || socket?.destroyed);
  if (lost) for (const { callback } of held) process.nextTick(callback, state.error || socket?.errored || errors.destroyed('write'));
  else sendChunk(message, heldSize, held, (error) => held.forEach(({ callback }) => callback(error)));
  Object.assign(state, { held: [], heldSize: 0 });
  return !lost;
}

const isChunk = (chunk) => typeof chunk === 'string' || chunk instanceof Uint8Array;

function writeBody(message, chunk, encoding, callback, isFinal) {
  const state = message[STATE];
  if (chunk === null) throw errors.nullValue();
  if (!isChunk(chunk)) throw invalidArgType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
  if (message.finished || message.destroyed) {
    const error = message.finished ? errors.of('ERR_STREAM_WRITE_AFTER_END') : errors.destroyed('write');
    if (message.destroyed) process.nextTick(callback, error);
    else failLater(message, error, callback);
    return false;
  }
  const size = Buffer.byteLength(chunk, encoding);
  checkLength(message, state.written + size, isFinal);
  if (message.strictContentLength) state.written += size;
  makeHead(message, isFinal ? size : undefined);
  if (!message._hasBody) {
    if (state.rejectsBody) throw coded(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', 'Adding content for this request method or response status is not allowed.');
    process.nextTick(callback);
    return true;
  }
  const corksItself = host.has('writesCorkTheMessage');
  if (!isFinal && message.socket && !message.socket.writableCorked) {
    const corked = corksItself ? message : message.socket;
    corked.cork();
    process.nextTick(() => (!corksItself || state.corks) && corked.uncork());
  }
  if (!message.chunkedEncoding || (chunk.length === 0 && !(corksItself && state.held.length > 0))) return message._send(chunk, encoding, callback);
  if (!countsCorks || !state.corks || !(message._headerSent || corksItself)) return sendChunk(message, size, [{ chunk, encoding }], callback);
  state.held.push({ chunk, encoding, callback });
  state.heldSize += size;
  return corksItself ? message.writableLength < message.writableHighWaterMark : state.heldSize < state.highWaterMark;
}

function whenFinished(message, callback) {
  const { outcome, endCallbacks } = message[STATE];
  if (typeof callback !== 'function') return;
  if (message.writableFinished) callback(errors.finished('end'));
  else if (!remembersFinish) message.once('finish', callback);
  else if (outcome) process.nextTick(callback, outcome);
  else endCallbacks.push(callback);
}

// The callback of the last write.
function finish(message, error) {
  const state = message[STATE];
  const { socket } = state;
  const failure = remembersFinish && (error || state.error || socket?.errored);
  state.outcome = failure || (socket?._hadError ? errors.destroyed('end') : null);
  for (const callback of state.endCallbacks.splice(0)) callback(state.outcome);
  if (!state.outcome) message.emit('finish');
}

function uncorkFully(message) {
  message[STATE].corks = Number(countsCorks);
  if (countsCorks) message.uncork();
}

derive(OutgoingMessage, Stream, headerMethods, {
  get socket() { return this[STATE]?.socket; },
  set socket(socket) {
    const state = (this[STATE] ??= { corks: 0 });
    for (let i = 0; i < state.corks; i++) {
      socket?.cork();
      state.socket?.uncork();
    }
    Object.assign(state, { socket }, !countsCorks && socket && { corks: 0 });
  },
  get connection() { return this.socket; },
  set connection(socket) { this.socket = socket; },
  get errored() { return this[STATE].error; },
  get closed() { return this._closed; },
  get writableEnded() { return this.finished; },
  get writableFinished() { return remembersFinish ? this[STATE].outcome === null : this.finished && this.outputSize === 0 && (!this.socket || this.socket.writableLength === 0); },
  get writableNeedDrain() { return !this.destroyed && !this.finished && this[STATE].needsDrain; },
  get writableObjectMode() { return false; },
  get writableHighWaterMark() { return this.socket ? this.socket.writableHighWaterMark : this[STATE].highWaterMark; },
  get writableCorked() { return this[STATE].corks + (countsCorks ? 0 : this.socket?.writableCorked ?? 0); },

  get writableLength() {
    const { heldSize, socket } = this[STATE];
    const framing = heldSize && host.has('writesCorkTheMessage') ? `${heldSize.toString(16)}\r\n\r\n${this._headerSent ? '' : this._header}`.length : 0;
    return this.outputSize + heldSize + framing + (socket ? socket.writableLength : 0);
  },

  cork() {
    if (countsCorks || !this.socket) this[STATE].corks++;
    this.socket?.cork();
  },

  uncork() {
    const state = this[STATE];
    const socketLast = host.has('writesCorkTheMessage');
    if (countsCorks || (!this.socket && state.corks)) state.corks--;
    if (!socketLast) this.socket?.uncork();
    const released = releaseHeld(this);
    if (socketLast) this.socket?.uncork();
    if (released && host.has('uncorkDrains')) drainIf(this, this.writableLength === 0);
  },

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once('socket', (socket) => socket.setTimeout(delay));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[STATE].error = error;
    if (this[STATE].held.length > 0 && host.has('writesCorkTheMessage')) uncorkFully(this);
    if (this.socket) this.socket.destroy(error);
    else if (host.has('queuedResponsesClose')) process.nextTick(() => this._closed || emitClose(this));
    else this.once('socket', (socket) => socket.destroy(error));
    return this;
  },

  write(chunk, encoding, callback) {
    const done = [encoding, callback].find((given) => typeof given === 'function') ?? ignore;
    const hasRoom = writeBody(this, chunk, typeof encoding === 'function' ? null : encoding, done, false);
    if (!hasRoom) this[STATE].needsDrain = true;
    return hasRoom;
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (this.finished) {
      if (chunk) failLater(this, errors.of('ERR_STREAM_WRITE_AFTER_END'), typeof callback === 'function' ? callback : ignore);
      else whenFinished(this, callback);
      return this;
    }
    const state = this[STATE];
    const written = (error) => finish(this, error);
    if (chunk || !this._header) this.socket?.cork();
    const mayBeOneWrite = remembersFinish && chunk && isChunk(chunk) && !this.destroyed && !this.strictContentLength;
    if (!chunk || mayBeOneWrite) makeHead(this, chunk ? Buffer.byteLength(chunk, encoding) : 0);
    const isOneWrite = mayBeOneWrite && this._hasBody && !this.chunkedEncoding;
    if (chunk) writeBody(this, chunk, encoding, isOneWrite ? written : ignore, true);
    whenFinished(this, callback);
    checkLength(this, state.written, true);
    if (state.held.length > 0 && host.has('writesCorkTheMessage')) {
      this.socket?.cork();
      uncorkFully(this);
    }
    if (this._hasBody && this.chunkedEncoding) this._send(`0\r\n${this._trailer}\r\n`, 'latin1', written);
    else if (this._headerSent && !this.writableLength && !chunk) process.nextTick(written);
    else if (!isOneWrite) this._send('', 'latin1', written);
    if (this.socket) {
      this.socket._writableState.corked = 1;
      this.socket.uncork();
    }
    uncorkFully(this);
    this.finished = true;
    if (this.outputData.length === 0 && this.socket?._httpMessage === this) this._finish();
    return this;
  },

  flushHeaders() {
    makeHead(this);
    this._send('');
  },

  pipe() { this.emit('error', errors.of('ERR_STREAM_CANNOT_PIPE')); },
  [EventEmitter.captureRejectionSymbol](error) { this.destroy(error); },
  _finish() { this.emit('prefinish'); },

  // The head goes with the first data, in one string if it can.
  _send(data, encoding, callback) {
    const head = this._headerSent ? null : this._header;
    const joins = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    if (head && !joins) queue(this, 'unshift', { data: head, encoding: 'latin1', callback: null });
    if (head) this._headerSent = true;
    return this._writeRaw(head && joins ? head + data : data, encoding, callback);
  },

  _writeRaw(data, encoding, callback) {
    const { socket, highWaterMark } = this[STATE];
    if (socket?.destroyed) return false;
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (socket?._httpMessage === this && socket.writable) {
      this._flushOutput(socket);
      return socket.write(data, encoding, callback);
    }
    queue(this, 'push', { data, encoding, callback });
    return this.outputSize < highWaterMark;
  },

  _flushOutput(socket) {
    if (this.outputData.length === 0) return undefined;
    socket.cork();
    const hasRoom = this.outputData.map(({ data, encoding, callback }) => socket.write(data, encoding, callback)).at(-1);
    socket.uncork();
    this.outputData = [];
    this._onPendingData(-this.outputSize);
    this.outputSize = 0;
    return hasRoom;
  },

  // The message has been given its socket.
  _flush() {
    if (!this.socket?.writable) return;
    const hasRoom = this._flushOutput(this.socket);
    if (this.finished) this._finish();
    else drainIf(this, remembersFinish ? hasRoom !== false : host.has('queuedResponsesClose') ? this.writableLength === 0 : hasRoom);
  },
});

function queue(message, side, write) {
  message.outputData[side](write);
  message.outputSize += write.data.length;
  message._onPendingData(write.data.length);
}

const setHighWaterMark = (message, size) => { message[STATE].highWaterMark = size; };

host.complete(OutgoingMessage, 'http.OutgoingMessage');

module.exports = { OutgoingMessage, drainIf, emitClose, setHighWaterMark };
