// http.Server: its options, and what it does to all its connections at once.

const EventEmitter = require('events');
const net = require('internal/net/server');
const { coded, outOfRange, validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/errors');
const { derive } = require('internal/streams/classes');
const { Connection, SETTINGS } = require('internal/http/connection');
const { STATUS_CODES, releaseHas } = require('internal/http/fields');
const { UNIQUE, uniqueNames } = require('internal/http/head');
const { IncomingMessage } = require('internal/http/incoming');
const { inAnyOrder } = require('internal/http/pooled');
const { ServerResponse } = require('internal/http/response');

// Node checks for slow requests for as long as it listens. The model rests after so many checks
// with no request under way, so that a server which only waits is seen to wait for ever.
const MOST_NEEDLESS_CHECKS = 50;

const size = (value, name) => validateInteger(value, name, 0);
const flag = (value, name) => validateBoolean(value, `options.${name}`);
// Each option that becomes a field of the server, with its check and its default.
const OPTIONS = {
  maxHeaderSize: [size],
  insecureHTTPParser: [flag],
  requestTimeout: [size, 300_000],
  headersTimeout: [size],
  keepAliveTimeout: [size, 5000],
  keepAliveTimeoutBuffer: [size, 1000],
  connectionsCheckingInterval: [size, 30_000],
  requireHostHeader: [flag, true],
  joinDuplicateHeaders: [flag],
  rejectNonStandardBodyWrites: [flag, false],
  shouldUpgradeCallback: [(value, name) => validateFunction(value, `options.${name}`), function () { return this.listenerCount('upgrade') > 0; }],
  httpValidation: [() => host.unmodelled('http.createServer with the option httpValidation')],
};

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const options = typeof given === 'function' ? {} : given ?? {};
  validateObject(options, 'options');
  for (const [name, [check, otherwise]] of Object.entries(OPTIONS)) {
    if (!releaseHas('http.Server.prototype', name)) continue;
    if (options[name] !== undefined) check(options[name], name);
    this[name] = options[name] ?? otherwise;
  }
  this.headersTimeout ??= Math.min(60_000, this.requestTimeout);
  if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout) throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
  const optimizeEmptyRequests = releaseHas('http.IncomingMessage.prototype', '_dumpAndCloseReadable') && options.optimizeEmptyRequests;
  if (optimizeEmptyRequests !== undefined) flag(optimizeEmptyRequests, 'optimizeEmptyRequests');
  const { keepAlive, keepAliveInitialDelay } = options;
  net.Server.call(this, { allowHalfOpen: true, noDelay: options.noDelay ?? true, keepAlive, keepAliveInitialDelay, highWaterMark: host.has('messagesTakeOptions') ? options.highWaterMark : undefined });
  Object.assign(this, {
    [SETTINGS]: { IncomingMessage: options.IncomingMessage || IncomingMessage, ServerResponse: options.ServerResponse || ServerResponse, optimizeEmptyRequests },
    [UNIQUE]: uniqueNames(options.uniqueHeaders), httpAllowHalfOpen: false, timeout: 0, maxHeadersCount: null, maxRequestsPerSocket: 0,
  });
  if (typeof given === 'function' || listener) this.on('request', typeof given === 'function' ? given : listener);
  this.on('connection', onConnection);
  if (host.has('tracksOnceListening')) this.on('listening', trackConnections);
  else trackConnections.call(this);
}

function onConnection(socket) {
  require('internal/net/socket').adoptContext(socket);
  void new Connection(this, socket);
}

const connectionsOf = (server) => [...server[SETTINGS].connections ?? []];

function trackConnections() {
  const settings = this[SETTINGS];
  settings.connections ??= new Set();
  settings.checker?.close();
  let needlessChecks = 0, hasRested = false;
  settings.wake = () => {
    if (needlessChecks >= MOST_NEEDLESS_CHECKS) settings.checker.refresh();
    hasRested ||= needlessChecks >= MOST_NEEDLESS_CHECKS;
    needlessChecks = 0;
  };
  settings.checker = host.internalTimeout(() => {
    if (connectionsOf(this).every(({ idle }) => idle)) needlessChecks++;
    if (needlessChecks < MOST_NEEDLESS_CHECKS) settings.checker.refresh();
    for (const connection of connectionsOf(this).filter(({ overdue }) => overdue)) {
      if (hasRested) host.unmodelled('a request that times out after its server has long been idle');
      connection.overdue = false;
      connection.fail(coded(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    }
  }, this.connectionsCheckingInterval, false);
}

function destroyConnections(connections) {
  const socketsOf = (idle) => connections.filter((connection) => connection.idle === idle).map(({ socket }) => socket);
  for (const socket of [...inAnyOrder(socketsOf(true)), ...socketsOf(false)]) socket.destroy();
}

derive(Server, net.Server, {
  close(...args) {
    if (host.has('httpKeepsAlive') || (host.has('closeEndedIdleOn18') && !host.has('closeLeftIdleOn18'))) this.closeIdleConnections();
    this[SETTINGS].checker?.close();
    net.Server.prototype.close.apply(this, args);
    return host.has('closeGivesServer') ? this : undefined;
  },

  closeAllConnections() { destroyConnections(connectionsOf(this)); },

  closeIdleConnections() {
    destroyConnections(connectionsOf(this).filter(({ idle, unused, socket }) => (idle || (unused && host.has('unusedConnectionsAreIdle'))) && socket._httpMessage?.finished !== false));
  },

  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  },

  [EventEmitter.captureRejectionSymbol](error, type, ...args) {
    const response = args[1];
    if (type !== 'request') {
      net.Server.prototype[EventEmitter.captureRejectionSymbol].call(this, error, type, ...args);
    } else if (response.headersSent || response.writableEnded) {
      response.destroy();
    } else {
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      response.statusCode = 500;
      response.end(STATUS_CODES[500]);
    }
  },
}, host.has('disposalAwaits') ? {
  async [Symbol.asyncDispose]() { await new Promise((resolve, reject) => { this.close((error) => (error ? reject(error) : resolve())); }); },
} : {});

host.complete(Server, 'http.Server');

module.exports = { Server, onConnection };
