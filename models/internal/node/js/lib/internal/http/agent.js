// http.Agent: the pool of a client's sockets, and the queue of requests that wait for one.

const EventEmitter = require('events');
const net = require('net');
const { invalidArgValue, validateAtLeast, validateString } = require('internal/errors');
const { adoptContext, borrowReads } = require('internal/net/socket');
const { derive } = require('internal/streams/classes');
const { releaseHas } = require('internal/http/fields');
const pooled = require('internal/http/pooled');

// On a request that waits, holds its options. On a free socket, holds what ends the watch for stray data.
const WAITING = Symbol('waiting');
// On a request, holds the context of AsyncLocalStorage in which it was made.
const CONTEXT = Symbol('context');
const takesDefaults = releaseHas('http.Agent.prototype', 'agentKeepAliveTimeoutBuffer');

function Agent(given) {
  if (!(this instanceof Agent)) return new Agent(given);
  EventEmitter.call(this);
  const options = { __proto__: null, ...given, path: null };
  if (options.noDelay === undefined) options.noDelay = true;
  if (options.proxyEnv) host.unmodelled('http.Agent with the option proxyEnv');
  const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: margin } = options;
  Object.assign(this, {
    options, defaultPort: (takesDefaults && options.defaultPort) || 80, protocol: (takesDefaults && options.protocol) || 'http:',
    requests: { __proto__: null }, sockets: { __proto__: null }, freeSockets: { __proto__: null },
    keepAliveMsecs: options.keepAliveMsecs || 1000, keepAlive: options.keepAlive || false, maxSockets: options.maxSockets || Agent.defaultMaxSockets,
    maxFreeSockets: options.maxFreeSockets || 256, scheduling: options.scheduling || 'lifo', maxTotalSockets, totalSocketCount: 0,
  }, takesDefaults && { agentKeepAliveTimeoutBuffer: Number.isFinite(margin) && margin >= 0 ? margin : 1000 });
  if (!['fifo', 'lifo'].includes(this.scheduling)) throw invalidArgValue('scheduling', this.scheduling, "must be one of: 'fifo', 'lifo'");
  validateAtLeast(maxTotalSockets, 'maxTotalSockets', 1);
  this.on('free', (socket, used) => onFree(this, socket, used));
}
Agent.defaultMaxSockets = Infinity;

function onFreeSocketError() {
  this.destroy();
  this.emit('agentRemove');
}

function onFree(agent, socket, options) {
  const name = agent.getName(options);
  const waiting = agent.requests[name];
  if (socket.writable && waiting?.length) {
    hand(agent, waiting.shift(), socket);
    if (waiting.length === 0) delete agent.requests[name];
    return;
  }
  const free = agent.freeSockets[name] ?? [];
  const hasRoom = agent.totalSocketCount <= agent.maxTotalSockets && !(free.length + (agent.sockets[name]?.length ?? 0) > agent.maxSockets) && free.length < agent.maxFreeSockets;
  if (!(socket.writable && socket._httpMessage?.shouldKeepAlive && agent.keepAlive && hasRoom && agent.keepSocketAlive(socket))) {
    socket.destroy();
    return;
  }
  agent.freeSockets[name] = free;
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  socket.once('error', onFreeSocketError);
  if (host.has('freeSocketsRejectData')) guard(socket);
  free.push(socket);
  // net listens for 'end', and the agent for 'close'.
  pooled.rest(socket, 2);
}

// Whatever arrives on a free socket, even its end, destroys it.
function guard(socket) {
  if (socket.readableLength > 0) socket.destroy();
  else socket[WAITING] = borrowReads(socket, () => [].values(socket.destroy()), () => socket.destroy());
}

function hand(agent, request, socket) {
  const outer = host.context();
  host.enterContext(request[CONTEXT]);
  adoptContext(socket);
  request.onSocket(socket);
  host.enterContext(outer);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) socket.setTimeout(request.timeout);
}

function optionsFor(agent, request, given) {
  const options = { __proto__: null, ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (options.servername || options.servername === '') return options;
  const header = request.getHeader('host');
  if (header) validateString(header, 'options.headers.host');
  const name = header ? /^\[(.*?)\]/.exec(header)?.[1] ?? header.replace(/^([^[:][^:]*)?:.*/, '$1') : options.host;
  return Object.assign(options, { servername: net.isIP(name) ? '' : name });
}

function adopt(agent, socket, options) {
  const leave = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free() { agent.emit('free', socket, options); },
    close: leave,
    timeout() { if (Object.values(agent.freeSockets).some((free) => free.includes(socket))) socket.destroy(); },
    agentRemove() {
      leave();
      for (const [type, listener] of listeners) socket.removeListener(type, listener);
    },
  });
  agent.totalSocketCount++;
  for (const [type, listener] of listeners) socket.on(type, listener);
}

// Calls a createConnection, which may give its socket back or pass it to a callback.
function connectWith(owner, options, callback) {
  let called = false;
  const once = (error, socket) => {
    if (called) return;
    called = true;
    callback(error, socket);
  };
  const socket = owner.createConnection(options, once);
  if (socket) once(null, socket);
}

derive(Agent, EventEmitter, {
  createConnection: net.createConnection,

  getName({ host: name, port, localAddress, family, socketPath } = {}) {
    return `${name || 'localhost'}:${port || ''}:${localAddress || ''}${family === 4 || family === 6 ? `:${family}` : ''}${socketPath ? `:${socketPath}` : ''}`;
  },

  addRequest(request, given, port, localAddress) {
    request[CONTEXT] = host.context();
    const options = optionsFor(this, request, typeof given === 'string' ? { host: given, port, localAddress } : given);
    const outside = host.outsidePort(String(request.path));
    if (outside) Object.assign(options, { host: '127.0.0.1', port: outside });
    const name = this.getName(options);
    const busy = (this.sockets[name] ||= []);
    const free = this.freeSockets[name] ?? [];
    while (free[0]?.destroyed) free.shift();
    const socket = this.scheduling === 'fifo' ? free.shift() : free.pop();
    if (free.length === 0) delete this.freeSockets[name];
    if (socket) {
      if (options.highWaterMark !== undefined && host.has('endCallbacksHearErrors')) socket._writableState.highWaterMark = options.highWaterMark;
      pooled.reuse(socket);
      this.reuseSocket(socket, request);
      hand(this, request, socket);
      busy.push(socket);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, made) => (error ? request.onSocket(made, error) : hand(this, request, made)));
    } else {
      request[WAITING] = options;
      (this.requests[name] ||= []).push(request);
    }
  },

  createSocket(request, given, callback) {
    const options = optionsFor(this, request, given);
    if (takesDefaults && request.timeout) options.timeout = request.timeout;
    const name = this.getName(options);
    Object.assign(options, { _agentKey: name, encoding: null }, this.keepAlive && { keepAlive: this.keepAlive, keepAliveInitialDelay: this.keepAliveMsecs });
    connectWith(this, options, (error, socket) => {
      if (error) return callback(error);
      (this.sockets[name] ||= []).push(socket);
      adopt(this, socket, options);
      return callback(null, socket);
    });
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    for (const pool of socket.writable ? [this.sockets] : [this.sockets, this.freeSockets]) {
      if (!pool[name]?.includes(socket)) continue;
      pool[name].splice(pool[name].indexOf(socket), 1);
      if (pool[name].length === 0) delete pool[name];
    }
    // The room that this leaves goes to a request for the same server, or else for the first other one if that has no socket.
    const [other] = Object.keys(this.requests);
    const isSame = this.requests[name]?.length > 0;
    const request = isSame ? this.requests[name][0] : !this.sockets[other]?.length && this.requests[other]?.[0];
    const wanted = isSame ? options : request?.[WAITING];
    if (!request || !wanted) return;
    request[WAITING] = undefined;
    this.createSocket(request, wanted, (error, made) => (error ? request.onSocket(null, error) : made.emit('free')));
  },

  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    const hint = host.has('httpKeepsAlive') && /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    const allowed = hint ? Math.max(0, hint[1] * 1000 - (this.agentKeepAliveTimeoutBuffer ?? 1000)) : Infinity;
    if (allowed === 0 && !host.has('keepAliveHasMargin')) host.unmodelled('a keep-alive timeout of a second or less on this release');
    const timeout = Math.min(this.options.timeout || 0, allowed || Infinity);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return allowed > 0;
  },

  reuseSocket(socket, request) {
    socket.removeListener('error', onFreeSocketError);
    socket[WAITING]?.();
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const pool of [this.freeSockets, this.sockets]) for (const socket of Object.values(pool).flat()) socket.destroy();
  },
});

host.complete(Agent, 'http.Agent');

const defaults = { agent: new Agent(host.has('httpKeepsAlive') ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 } : undefined) };

module.exports = { Agent, connectWith, defaults };
