// net.Socket: a duplex stream over one of the loop's sockets.

const { Buffer } = require('buffer');
const { coded } = require('internal/errors');
const { Duplex, derive } = require('internal/streams/classes');
const { checkOptions, checkPort, familyOf, lookUp, parseArguments, systemError } = require('internal/net/addresses');

const OPTIONS = 'port host family timeout allowHalfOpen noDelay keepAlive keepAliveInitialDelay autoSelectFamily signal highWaterMark readable writable'.split(' ');
// Holds {id, reading, timer, shutdown, hadError, released}. id is undefined while there is no handle.
const STATE = Symbol('state');

function Socket(options = {}) {
  if (!(this instanceof Socket)) return new Socket(options);
  checkOptions(options, 'net.Socket', OPTIONS);
  Object.assign(this, { [STATE]: { noDelay: Boolean(options.noDelay) }, connecting: false, bytesRead: 0, bytesWritten: 0, server: null });
  Duplex.call(this, { ...options, allowHalfOpen: Boolean(options.allowHalfOpen), emitClose: false, decodeStrings: false });
  this.on('end', () => { this[STATE].peerEnded = !this.allowHalfOpen; });
}

function setReading(socket, reading) {
  const state = socket[STATE];
  if (state.id !== undefined) host.socket('read', state.id, (state.reading = reading));
}

// What the loop can tell a socket.
const events = {
  connect(socket, fault) {
    const { id, noDelay, target } = socket[STATE];
    socket.connecting = false;
    if (fault) {
      socket.destroy(systemError('connect', fault, target));
      return;
    }
    socket[STATE].timer?.refresh();
    host.socket('noDelay', id, noDelay);
    Object.assign(socket, { remoteAddress: target.address, remotePort: target.port, remoteFamily: familyOf(target.address) });
    Object.assign(socket, { localAddress: target.address, localPort: host.socket('port', id) });
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  },

  data(socket, bytes) {
    socket[STATE].timer?.refresh();
    socket.bytesRead += bytes.byteLength;
    if (!socket.push(Buffer.from(bytes))) setReading(socket, false);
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
  Object.assign(socket[STATE], { id, reading: false, peerEnded: false });
  socket._undestroy();
  host.socket('own', id, (event, value) => events[event](socket, value));
}

// Wraps a connection that a server has accepted. released is called as it is destroyed.
function accept(id, options, released) {
  const socket = new Socket({ allowHalfOpen: options.allowHalfOpen, highWaterMark: options.highWaterMark });
  attach(socket, id);
  socket[STATE].released = released;
  socket.setNoDelay(Boolean(options.noDelay));
  if (options.pauseOnConnect) socket._readableState.flowing = false;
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
  if (socket.connecting) {
    const closed = () => callback(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    socket.once('connect', () => send(socket.off('close', closed), chunks, callback)).once('close', closed);
  } else if (id === undefined) {
    callback(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
  } else {
    timer?.refresh();
    const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk))));
    const fault = host.socket('write', id, bytes.buffer);
    socket.bytesWritten += bytes.length;
    callback(fault ? systemError('write', fault) : undefined);
  }
}

derive(Socket, Duplex, {
  connect(...args) {
    const [options, callback] = parseArguments(args);
    const state = this[STATE];
    checkOptions(options, 'net.connect', OPTIONS);
    if (options.port === undefined) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    if (state.id !== undefined || options.family === 6) host.unmodelled('a second connect, or one over IPv6 by name');
    if (callback) this.once('connect', callback);
    const port = checkPort(options.port, 'Port');
    const name = options.host || 'localhost';
    attach(this, host.socket('open'));
    state.timer?.refresh();
    this.connecting = true;
    lookUp(name, (address) => {
      if (this.connecting && address !== name) this.emit('lookup', null, address, 4, name);
      if (!this.connecting) return;
      if (address !== name) state.timer?.refresh();
      state.target = { address, port };
      host.socket('connect', state.id, address === '0.0.0.0' ? '127.0.0.1' : address, port);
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
    else if (state.id === undefined) host.unmodelled('ending a socket that is not connected');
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
    if (this.pending || this.writableEnded) host.unmodelled('resetAndDestroy on a socket that is not open');
    this[STATE].resets = true;
    return this.destroy();
  },

  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    this.timeout = delay;
    this[STATE].timer?.close();
    this[STATE].timer = delay ? host.internalTimeout(() => this.emit('timeout'), delay, false) : undefined;
    if (callback) this[delay ? 'once' : 'off']('timeout', callback);
    return this;
  },

  setNoDelay(noDelay = true) {
    this[STATE].noDelay = Boolean(noDelay);
    if (!this.pending) host.socket('noDelay', this[STATE].id, Boolean(noDelay));
    return this;
  },

  setKeepAlive() { return this; },
  ref() { return setRef(this, true); },
  unref() { return setRef(this, false); },
  address() { return this.pending ? {} : { address: this.localAddress, family: this.remoteFamily, port: this.localPort }; },
  get pending() { return this.connecting || this[STATE].id === undefined; },
  get bufferSize() { return this.writableLength; },

  get readyState() {
    if (this.connecting) return 'opening';
    return ['closed', 'writeOnly', 'readOnly', 'open'][2 * this.readable + this.writable];
  },
});

host.complete(Socket, 'net.Socket');

module.exports = { Socket, accept };
