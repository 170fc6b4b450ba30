// http.ClientRequest: its options, and the methods that a program calls.

const net = require('net');
const { Buffer } = require('buffer');
const { URL, urlToHttpOptions } = require('url');
const { coded, invalidArgType, validateAbortSignal, validateBoolean, validateInteger, validateString } = require('internal/errors');
const { checkDelay } = require('internal/net/socket');
const { addAbortSignal, derive } = require('internal/streams/classes');
const { connectWith, defaults } = require('internal/http/agent');
const { abandon, begin, forwardTimeout, onSocketError } = require('internal/http/exchange');
const { badToken, headersSent, isToken, releaseHas } = require('internal/http/fields');
const { HEADERS, UNIQUE, uniqueNames } = require('internal/http/head');
const { OutgoingMessage, setHighWaterMark } = require('internal/http/outgoing');

const WITHOUT_BODY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];
// Holds {path, reason}. reason is what the request was destroyed with.
const STATE = Symbol('state');

// Takes (url, options, callback), where any part may be left out.
function parseArguments(first, second, third) {
  const isUrl = typeof first === 'string' || (first?.href && first.protocol && first.auth === undefined && first.path === undefined);
  const [given, callback] = isUrl ? [second, third] : [first, second];
  const base = isUrl ? urlToHttpOptions(typeof first === 'string' ? new URL(first) : first) : {};
  return typeof given === 'function' ? [base, given] : [{ __proto__: null, ...base, ...given }, callback];
}

function chooseAgent({ agent, createConnection }, usual) {
  if (agent === false) return new usual.constructor();
  if (agent === null || agent === undefined) return typeof createConnection === 'function' ? agent : usual;
  if (typeof agent.addRequest !== 'function') throw invalidArgType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
  return agent;
}

function checkPath(path) {
  if (/[^!-\xff]/.test(String(path))) throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
}

function hostFrom(options, name) {
  const value = options[name] ?? '';
  if (typeof value !== 'string') throw invalidArgType(`options.${name}`, 'of type string or one of undefined or null', value);
  return value;
}

function setHeaders(request, options, defaultPort) {
  const { host: name, port, headers, auth } = options;
  const wantsDefaults = options.setDefaultHeaders !== false || !host.has('defaultHeadersAreOptional');
  request._removedConnection = request._removedContLen = request._removedTE = !wantsDefaults;
  if (Array.isArray(headers)) return storeHead(request, headers);
  for (const [field, value] of Object.entries(headers || {})) request.setHeader(field, value);
  if ((options.setHost === undefined ? wantsDefaults : options.setHost) && !request.getHeader('host')) {
    const authority = `${/^[^[]*:.*:/.test(name) ? `[${name}]` : name}${Number(port) === defaultPort ? '' : `:${port}`}`;
    request.setHeader('Host', request.method === 'CONNECT' && options.path && host.has('connectNamesItsTarget') ? String(options.path) : authority);
  }
  if (auth && !request.getHeader('authorization')) request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  return request.getHeader('expect') && storeHead(request, request[HEADERS]);
}

function storeHead(request, headers) {
  if (request._header) throw headersSent('render');
  request._storeHeader(`${request.method} ${request.path} HTTP/1.1\r\n`, headers);
}

function connectAlone(request, given) {
  const options = { ...given, path: given.socketPath };
  const fail = (error) => process.nextTick(() => request.emit('error', error));
  Object.assign(request, { _last: true, shouldKeepAlive: false });
  if (given.path && !host.has('connectionIgnoresPath')) host.unmodelled('createConnection with a path on this release');
  try {
    connectWith(options, options, (error, socket) => (error ? fail(error) : request.onSocket(socket)));
  } catch (error) {
    fail(error);
  }
}

function ClientRequest(...args) {
  OutgoingMessage.call(this);
  host.firstUse('http request');
  const [{ signal, ...options }, callback] = parseArguments(...args);
  const usual = options._defaultAgent || defaults.agent;
  const agent = (this.agent = chooseAgent(options, usual));
  const protocol = options.protocol || usual.protocol, expected = agent?.protocol || usual.protocol;
  if (options.path) checkPath(options.path);
  if (protocol !== expected) throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`);
  if (options.httpValidation !== undefined && releaseHas('http.ClientRequest.prototype', 'httpValidation')) host.unmodelled('http.request with the option httpValidation');
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = hostFrom(options, 'hostname') || hostFrom(options, 'host') || 'localhost';
  if (options.timeout !== undefined) this.timeout = checkDelay(options.timeout, 'timeout');
  if (options.highWaterMark !== undefined && host.has('endCallbacksHearErrors')) setHighWaterMark(this, options.highWaterMark);
  this[STATE] = {};
  if (signal) {
    validateAbortSignal(signal, 'signal');
    addAbortSignal(signal, this);
  }
  const { maxHeaderSize, insecureHTTPParser, joinDuplicateHeaders, socketPath } = options;
  validateString(options.method ?? '', 'options.method');
  if (options.method && !isToken(options.method)) throw badToken('Method', options.method);
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  for (const name of ['insecureHTTPParser', 'joinDuplicateHeaders']) if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  const method = options.method?.toUpperCase() || 'GET';
  Object.assign(this, {
    socketPath, method, maxHeaderSize, insecureHTTPParser, joinDuplicateHeaders, path: options.path || '/', useChunkedEncodingByDefault: !WITHOUT_BODY.includes(method),
    _ended: false, res: null, aborted: false, timeoutCb: null, upgradeOrConnect: false, parser: null, maxHeadersCount: null, reusedSocket: false, host: options.host, protocol,
  });
  if (callback) this.once('response', callback);
  if (agent) this.shouldKeepAlive = Boolean(agent.keepAlive) || Number.isFinite(agent.maxSockets);
  this._last = !this.shouldKeepAlive;
  setHeaders(this, options, defaultPort);
  this[UNIQUE] = uniqueNames(options.uniqueHeaders);
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, { createConnection: net.createConnection, ...options });
}

function withSocket(request, use) {
  if (request.socket) use(request.socket);
  else request.once('socket', use);
}

function onceWritable(request, use) {
  withSocket(request, (socket) => (socket.writable ? use(socket) : socket.once('connect', () => use(socket))));
}

derive(ClientRequest, OutgoingMessage, {
  _implicitHeader() { storeHead(this, this[HEADERS]); },
  setNoDelay(noDelay) { onceWritable(this, (socket) => socket.setNoDelay(noDelay)); },
  setSocketKeepAlive(enable, delay) { onceWritable(this, (socket) => socket.setKeepAlive(enable, delay)); },
  clearTimeout(callback) { this.setTimeout(0, callback); },

  setTimeout(given, callback) {
    if (this._ended) return this;
    forwardTimeout(this);
    const delay = checkDelay(given, 'msecs');
    if (callback) this.once('timeout', callback);
    withSocket(this, (socket) => (socket.connecting ? socket.once('connect', () => socket.setTimeout(delay)) : socket.setTimeout(delay)));
    return this;
  },

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    process.nextTick(() => this.emit('abort'));
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._dump();
    if (this.writableFinished && this.res?.complete && host.has('messagesCloseSooner')) return this;
    this[STATE].reason = error;
    this.socket?.destroy(error);
    return this;
  },

  onSocket(socket, error) {
    if (socket && !error && host.has('requestsHearErrorsAtOnce')) {
      socket._httpMessage = this;
      socket.on('error', onSocketError);
    }
    process.nextTick(() => (this.destroyed || error ? abandon(this, socket, error, this[STATE].reason) : begin(this, socket)));
  },
}, host.has('requestsHearErrorsAtOnce') ? {
  get path() { return this[STATE]?.path; },
  set path(path) {
    checkPath(path);
    this[STATE].path = String(path);
  },
} : {});

host.complete(ClientRequest, 'http.ClientRequest');

module.exports = { ClientRequest };
