// net.Socket: a duplex stream over one of the loop's sockets.

const { Buffer } = require('buffer');
const { coded, invalidArgType, invalidArgValue, onlyOptions, outOfRange, validateBoolean, validateFunction, validateNumber, validateString } = require('internal/errors');
const { Duplex, derive } = require('internal/streams/classes');
const { checkPort, dialled, familyOf, lookUp, parseArguments, showHandle, systemError } = require('internal/net/addresses');

// Node ignores an option that it does not know, and http passes on all of a request's.
const UNMODELLED = ['fd', 'handle', 'onread', 'localAddress', 'localPort', 'lookup', 'hints', 'blockList', 'autoSelectFamilyAttemptTimeout', 'typeOfService', 'manualStart', 'pauseOnCreate'];
const checkOptions = (options, api) => onlyOptions(options, api, Object.keys(options).filter((name) => !UNMODELLED.includes(name) || options[name] === null));
const LONGEST = 2 ** 31 - 1;
// Holds {id, reading, timer, shutdown, hadError, released, read, sent, held, local, peer, peerSeen, borrower, written, unsent}.
// id is undefined while there is no handle.
const STATE = Symbol('state');

function Socket(given) {
  if (!(this instanceof Socket)) return new Socket(given);
  const options = typeof given === 'number' ? { fd: given } : { ...given };
  const objectMode = ['objectMode', 'readableObjectMode', 'writableObjectMode'].find((name) => options[name]);
  if (objectMode) throw invalidArgValue(`options.${objectMode}`, options[objectMode], 'is not supported');
  if (options.keepAliveInitialDelay !== undefined) validateNumber(options.keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  checkOptions(options, 'net.Socket');
  Object.assign(this, { [STATE]: { noDelay: Boolean(options.noDelay), read: 0, sent: 0, held: [] }, connecting: false, _hadError: false, server: null, _server: null });
  Duplex.call(this, { ...options, allowHalfOpen: Boolean(options.allowHalfOpen), emitClose: false, decodeStrings: false });
  this.on('end', () => { this[STATE].peerEnded = !this.allowHalfOpen; });
}

const hasHandle = (socket) => socket[STATE]?.id !== undefined;
const closedError = () => coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
const localOf = (socket) => (hasHandle(socket) && socket[STATE].local) || {};

// Node remembers the peer only if it was asked for while the socket was open.
function peerOf(socket) {
  const state = socket[STATE] ?? {};
  if (hasHandle(socket) && !socket.connecting) state.peerSeen ??= state.peer;
  return state.peerSeen ?? {};
}

function announceAttempt(socket, type, ...rest) {
  const { address, port } = socket[STATE].target;
  if (host.has('connectionAttempts')) socket.emit(type, address, port, address.includes(':') ? 6 : 4, ...rest);
}

function setReading(socket, reading) {
  const state = socket[STATE];
  if (state?.id !== undefined) host.socket('read', state.id, (state.reading = reading));
}

// Sends what a real socket reads past its stream, and returns a function that undoes this. onData gives
// an iterator, between whose steps the ticks run. onEnd, if given, takes the end and any error too.
function borrowReads(socket, onData, onEnd) {
  if (!hasHandle(socket) || socket[STATE].borrower) return undefined;
  const borrower = (socket[STATE].borrower = { onData, onEnd });
  return () => socket[STATE].borrower === borrower && delete socket[STATE].borrower;
}

function parse(socket, id, steps) {
  socket[STATE].parse = () => parse(socket, id, steps);
  if (!steps.next().done) host.socket('parsing', id);
}

function checkDelay(delay, name) {
  validateNumber(delay, name);
  if (delay < 0 || !Number.isFinite(delay)) throw outOfRange(name, 'a non-negative finite number', delay);
  if (delay > LONGEST) process.emitWarning(`${delay} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST}.`, 'TimeoutOverflowWarning');
  return Math.min(delay, LONGEST);
}

// A long write that is making headway is no timeout.
function onTimeout(socket) {
  const state = socket[STATE];
  const before = state.unsent;
  state.unsent &&= host.socket('unsent', state.id);
  if (state.unsent === before) socket.emit('timeout');
  else socket._unrefTimer();
}

// What the loop can tell a socket.
const events = {
  connect(socket, fault) {
    const { id, noDelay, target } = socket[STATE];
    socket.connecting = false;
    if (fault) {
      const error = systemError('connect', fault, target);
      announceAttempt(socket, 'connectionAttemptFailed', error);
      socket.destroy(error);
      return;
    }
    socket[STATE].timer?.refresh();
    host.socket('noDelay', id, noDelay);
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  },

  data(socket, bytes) {
    const { id, borrower } = socket[STATE];
    socket[STATE].read += bytes.byteLength;
    if (borrower) return parse(socket, id, borrower.onData(Buffer.from(bytes)));
    socket[STATE].timer?.refresh();
    return socket.push(Buffer.from(bytes)) || setReading(socket, false);
  },

  parser: (socket) => socket[STATE].parse(),

  written(socket, fault) {
    socket[STATE].unsent = 0;
    socket[STATE].timer?.refresh();
    socket[STATE].written(fault && (!socket.destroyed || host.has('cancelledWritesFail')) ? systemError('write', fault) : null);
  },

  end(socket) {
    socket[STATE].timer?.refresh();
    socket.push(null);
    socket.read(0);
  },

  error: (socket, fault) => socket.destroy(systemError('read', fault)),
  shutdown: (socket) => socket[STATE].shutdown(),
  close: (socket) => socket.emit('close', socket[STATE].hadError),
};

function attach(socket, id) {
  Object.assign(socket[STATE], { id, reading: false, peerEnded: false, resets: false, read: 0, sent: 0, local: undefined, peerSeen: undefined });
  socket._undestroy();
  host.socket('own', id, (event, value) => (((event === 'end' || event === 'error') && socket[STATE].borrower?.onEnd) || events[event])(socket, value));
}

// Wraps a connection that a server has accepted. released is called as it is destroyed.
function accept(id, server, local, peer, released) {
  const socket = new Socket({ allowHalfOpen: server.allowHalfOpen, highWaterMark: server.highWaterMark });
  attach(socket, id);
  Object.assign(socket[STATE], { local, peer, released });
  socket.setNoDelay(Boolean(server.noDelay));
  if (server.pauseOnConnect) socket._readableState.flowing = false;
  else socket.read(0);
  return socket;
}

function setRef(socket, refed) {
  if (socket[STATE].id === undefined) socket.once('connect', () => setRef(socket, refed));
  else host.socket('ref', socket[STATE].id, refed);
  return socket;
}

function send(socket, chunks, callback) {
  const { id, timer } = socket[STATE];
  socket[STATE].held = socket.connecting ? chunks : [];
  if (socket.connecting) {
    const closed = () => callback(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    socket.once('connect', () => send(socket.off('close', closed), chunks, callback)).once('close', closed);
  } else if (id === undefined) {
    callback(closedError());
  } else {
    timer?.refresh();
    if (chunks.some(({ chunk, encoding }) => typeof chunk === 'string' && encoding === 'buffer')) throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'Second argument must be a buffer');
    const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk))));
    const fault = host.socket('write', id, bytes.buffer);
    socket[STATE].sent += bytes.length;
    if (fault === 'EAGAIN') Object.assign(socket[STATE], { written: callback, unsent: host.socket('unsent', id) });
    else callback(fault ? systemError('write', fault) : undefined);
  }
}

derive(Socket, Duplex, {
  connect(...args) {
    const [options, callback] = parseArguments(args);
    const state = this[STATE];
    checkOptions(options, 'net.connect');
    if (options.port === undefined) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    if (state.id !== undefined || options.family === 6 || options.family === 'IPv6') host.unmodelled('a second connect, or one over IPv6 by name');
    if (callback) this.once('connect', callback);
    const name = options.host || 'localhost';
    attach(this, host.socket('open'));
    state.timer?.refresh();
    this.connecting = true;
    if (host.has('connectChecksHost')) validateString(name, 'options.host');
    if (typeof options.port !== 'number' && typeof options.port !== 'string') throw invalidArgType('options.port', 'one of type number or string', options.port);
    const port = checkPort(options.port, 'Port');
    validateBoolean(options.autoSelectFamily ?? false, 'options.autoSelectFamily');
    lookUp(name, (address) => {
      if (this.connecting && address !== name) this.emit('lookup', null, address, 4, name);
      if (!this.connecting) return;
      if (address !== name) state.timer?.refresh();
      state.target = { address, port };
      announceAttempt(this, 'connectionAttempt');
      if (!this.connecting) host.unmodelled("destroying a socket in its 'connectionAttempt'");
      const reached = { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address;
      host.socket('connect', state.id, reached, port);
      state.peer = { address: reached, family: familyOf(reached), port };
      state.local = { ...state.peer, port: host.socket('port', state.id) };
      dialled.set(state.local.port, reached);
    });
    return this;
  },

  write(chunk, encoding, callback) {
    if (!this[STATE].peerEnded || !this.writableEnded) return Duplex.prototype.write.call(this, chunk, encoding, callback);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    const done = typeof encoding === 'function' ? encoding : callback;
    if (done) process.nextTick(done, error);
    this.destroy(error);
    return false;
  },

  _write(chunk, encoding, callback) { send(this, [{ chunk, encoding }], callback); },
  _writev(chunks, callback) { send(this, chunks, callback); },

  _read() {
    if (this.connecting || this[STATE].id === undefined) this.once('connect', () => this._read());
    else if (!this[STATE].reading) setReading(this, true);
  },

  _final(callback) {
    const state = this[STATE];
    if (this.connecting || this.destroyed) this.once('connect', () => this._final(callback));
    else if (state.id === undefined && host.has('endsWithoutHandle')) callback();
    else if (state.id === undefined) this.once('connect', () => this._final(callback));
    else {
      state.shutdown = callback;
      host.socket('shutdown', state.id);
    }
  },

  _destroy(error, callback) {
    const state = this[STATE];
    const { id } = state;
    this.connecting = false;
    state.timer?.close();
    Object.assign(state, { id: undefined, hadError: Boolean(error) });
    if (id !== undefined) host.socket('close', id, Boolean(state.resets));
    callback(error);
    if (id === undefined) process.nextTick(() => this.emit('close'));
    state.released?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  },

  resetAndDestroy() {
    if (!hasHandle(this)) return this.destroy(closedError());
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    if (this[STATE].shutdown && !this.writableFinished) host.unmodelled('resetAndDestroy on a socket that is being shut down');
    this[STATE].resets = true;
    return this.destroy();
  },

  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    this.timeout = delay;
    const checked = checkDelay(delay, 'msecs');
    this[STATE].timer?.close();
    this[STATE].timer = delay ? host.internalTimeout(() => onTimeout(this), checked, false) : undefined;
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return this[delay ? 'once' : 'off']('timeout', callback);
  },

  setNoDelay(noDelay = true) {
    this[STATE].noDelay = Boolean(noDelay);
    if (!this.pending) host.socket('noDelay', this[STATE].id, Boolean(noDelay));
    return this;
  },

  _unrefTimer() { this[STATE].timer?.refresh(); },
  setKeepAlive() { return this; },
  ref() { return setRef(this, true); },
  unref() { return setRef(this, false); },
  address() { return { ...localOf(this) }; },
  get localAddress() { return localOf(this).address; },
  get localFamily() { return localOf(this).family; },
  get localPort() { return localOf(this).port; },
  get remoteAddress() { return peerOf(this).address; },
  get remoteFamily() { return peerOf(this).family; },
  get remotePort() { return peerOf(this).port; },
  get pending() { return this.connecting || !hasHandle(this); },
  get _connecting() { return this.connecting; },
  get bufferSize() { return hasHandle(this) ? this.writableLength : undefined; },
  get bytesRead() { return this[STATE]?.read; },

  get bytesWritten() {
    if (!this._writableState) return undefined;
    return [...this.writableBuffer, ...this[STATE].held].reduce((sum, { chunk, encoding }) => sum + Buffer.byteLength(chunk, encoding), this[STATE].sent);
  },

  get readyState() {
    if (this.connecting) return 'opening';
    return ['closed', 'writeOnly', 'readOnly', 'open'][2 * this.readable + this.writable];
  },
});

showHandle(Socket, hasHandle);
host.complete(Socket, 'net.Socket');

// Gives a socket's later events the current context of AsyncLocalStorage.
function adoptContext(socket) {
  if (socket[STATE]?.id !== undefined) host.socket('adopt', socket[STATE].id);
}

module.exports = { adoptContext, Socket, accept, borrowReads, checkDelay, setReading };
