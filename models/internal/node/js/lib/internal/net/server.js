// net.Server. It is a function, as old code calls it without new.

const EventEmitter = require('events');
const { coded, invalidArgType, invalidArgValue, onlyOptions, validateAbortSignal, validateNumber } = require('internal/errors');
const { addressInUse, checkPort, dialled, familyOf, lookUp, parseArguments, showHandle } = require('internal/net/addresses');

const DEFAULT_BACKLOG = 511;
const OPTIONS = ['allowHalfOpen', 'pauseOnConnect', 'noDelay', 'keepAlive', 'keepAliveInitialDelay', 'highWaterMark'];
// Node ignores an option of listen that it does not know, and frameworks pass on their own.
const UNMODELLED_IN_LISTEN = ['fd', 'handle', '_handle', 'ipv6Only', 'reusePort', 'readableAll', 'writableAll'];
// Holds {id, place, refed, attempt}. place is null unless it listens; attempt tells a lookup that the server was closed meanwhile.
const STATE = Symbol('state');

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  EventEmitter.call(this);
  if (given !== undefined && typeof given !== 'object' && typeof given !== 'function') throw invalidArgType('options', 'of type object', given);
  const options = onlyOptions(typeof given === 'function' ? {} : given ?? {}, 'net.createServer', OPTIONS);
  const onConnection = typeof given === 'function' ? given : listener;
  if (typeof onConnection === 'function') this.on('connection', onConnection);
  for (const name of ['keepAliveInitialDelay', 'highWaterMark']) if (options[name] !== undefined) validateNumber(options[name], `options.${name}`);
  Object.assign(this, {
    [STATE]: { place: null, refed: true, attempt: 0 },
    _connections: 0,
    allowHalfOpen: options.allowHalfOpen || false,
    pauseOnConnect: Boolean(options.pauseOnConnect),
    noDelay: Boolean(options.noDelay),
    keepAlive: Boolean(options.keepAlive),
    keepAliveInitialDelay: Math.max(0, Math.trunc(options.keepAliveInitialDelay / 1000) || 0),
  });
  if (options.highWaterMark >= 0) this.highWaterMark = options.highWaterMark;
  else host.lazy(this, 'highWaterMark', () => require('stream').getDefaultHighWaterMark?.() ?? 16384, true);
}

function bind(server, address, port, backlog) {
  const id = host.socket('open');
  host.socket('own', id, (event, accepted) => event === 'connection' && accept(server, accepted));
  if (!host.socket('listen', id, address, port, backlog)) {
    host.socket('close', id);
    process.nextTick(() => server.emit('error', addressInUse(address, port)));
    return;
  }
  Object.assign(server[STATE], { id, place: { address, family: familyOf(address), port: host.socket('port', id) } });
  setRef(server, server[STATE].refed);
  process.nextTick(() => server.listening && server.emit('listening'));
}

function accept(server, id) {
  const { family, port } = server[STATE].place;
  const remotePort = host.socket('port', id);
  const reached = dialled.get(remotePort);
  const address = family === familyOf(reached) ? reached : `::ffff:${reached}`;
  if (server._connections >= (server.maxConnections ?? Infinity)) {
    if (!host.has('modernStreams')) host.unmodelled('a connection beyond maxConnections before Node 18');
    server.emit('drop', { __proto__: null, localAddress: address, localPort: port, localFamily: family, remoteAddress: address, remotePort, remoteFamily: family });
    host.socket('own', id, () => {});
    host.socket('close', id);
    return;
  }
  const socket = require('internal/net/socket').accept(id, server, { address, family, port }, { address, family, port: remotePort }, () => {
    server._connections--;
    closeIfDrained(server);
  });
  server._connections++;
  server.emit('connection', Object.assign(socket, { server, _server: server }));
}

function closeIfDrained(server) {
  if (!server.listening && server._connections === 0) process.nextTick(() => server.emit('close'));
}

function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  const close = () => { server.close(); };
  if (signal.aborted) process.nextTick(close);
  else server.once('close', require('internal/awaiting').onAbort(signal, close));
}

function setRef(server, refed) {
  server[STATE].refed = refed;
  if (server.listening) host.socket('ref', server[STATE].id, refed);
  return server;
}

const methods = {
  listen(...args) {
    const [options, callback] = parseArguments(args);
    const state = this[STATE];
    onlyOptions(options, 'server.listen', Object.keys(options).filter((name) => !UNMODELLED_IN_LISTEN.includes(name)));
    if (this.listening) throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    if (callback) this.once('listening', callback);
    const attempt = ++state.attempt;
    if (options.signal !== undefined) closeOnAbort(this, options.signal);
    const asked = args.length === 0 || typeof args[0] === 'function' ? 0 : 'port' in options && (options.port ?? 0);
    if (typeof asked !== 'number' && typeof asked !== 'string') {
      throw invalidArgValue('options', options, 'port' in options || 'path' in options ? undefined : 'must have the property "port" or "path"');
    }
    const port = checkPort(asked, 'options.port');
    const backlog = options.backlog || args.slice(1, 3).map(Number).find((number) => number > 0) || DEFAULT_BACKLOG;
    if (options.host) lookUp(options.host, (address) => attempt === state.attempt && bind(this, address, port, backlog));
    else bind(this, '::', port, backlog);
    return this;
  },

  close(callback) {
    const state = this[STATE];
    state.attempt++;
    const notRunning = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this.listening ? callback : notRunning);
    if (this.listening) host.socket('close', state.id);
    state.place = null;
    closeIfDrained(this);
    return this;
  },

  getConnections(callback) {
    process.nextTick(callback, null, this._connections);
    return this;
  },

  [EventEmitter.captureRejectionSymbol](error, type, socket) {
    if (type === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  get listening() { return Boolean(this[STATE]?.place); },
  address() { return this[STATE].place && { ...this[STATE].place }; },
  ref() { return setRef(this, true); },
  unref() { return setRef(this, false); },
};

if (host.has('disposalAwaits')) {
  methods[Symbol.asyncDispose] = async function () {
    if (this.listening) await new Promise((resolve, reject) => { this.close((error) => (error ? reject(error) : resolve())); });
  };
}

Object.setPrototypeOf(Server, EventEmitter);
Object.defineProperties(Object.setPrototypeOf(Server.prototype, EventEmitter.prototype), Object.getOwnPropertyDescriptors(methods));
showHandle(Server, (server) => server.listening);

module.exports = { Server };
