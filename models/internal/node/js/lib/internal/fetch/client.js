// The connections of fetch. Node's client is undici, which keeps a list of them for each origin, with one request on each.
// https://github.com/nodejs/undici/blob/v7.16.0/lib/dispatcher/client-h1.js

const net = require('net');
const { Immediate } = require('timers');
const { Parser } = require('internal/http/parser');
const pooled = require('internal/http/pooled');

const IDLE_TIMEOUT = 4000, SILENCE_TIMEOUT = 300_000;
// The most that V8 takes to compile the parser, which is WebAssembly, on another thread.
const COMPILE_TIME = 30;
// A request with a body reads it from a web stream first.
const JOBS_BEFORE_BODY = 8;

const origins = new Map();
// Holds what waits for the parser, until that is ready.
let awaitingParser;

const nextTurn = (callback) => new Immediate(callback, [], false);

function withParser(callback) {
  if (awaitingParser?.isReady || host.has('fetchCompilesAtOnce')) callback();
  else awaitingParser.push(callback);
}

class SocketError extends Error {
  constructor(message) {
    super(message);
    Object.assign(this, { name: 'SocketError', code: 'UND_ERR_SOCKET' });
    Object.defineProperty(this, 'socket', { get: () => host.unmodelled('the socket of a SocketError') });
    host.complete(this, 'SocketError');
  }
}

// An exchange has {method, bytes, hasBody, closes, isAborted}, isFull(), onHead(head), onBody(bytes), onEnd() and onError(error).
// The client gives it abort(), and resume() for when it is no longer full.
class Client {
  isBusy = false;
  #waiting = null;
  #running = null;
  #socket = null;
  #isReady = false;
  #isChecked = true;
  #timer;
  #idleTimeout = IDLE_TIMEOUT;

  constructor(address) { this.address = address; }

  send(exchange) {
    this.isBusy = true;
    this.#waiting = exchange;
    this.#proceed();
  }

  #proceed() {
    const socket = this.#socket;
    if (!this.#waiting && !this.#running) this.isBusy = false;
    if (this.#running) return;
    if (!socket && this.#waiting) this.#connect();
    if (!socket || socket.destroyed || !this.#isReady) return;
    if (!this.#waiting) {
      socket.unref();
      pooled.rest(socket, Infinity);
      this.#setTimer(this.#idleTimeout, () => (host.has('modernFetch') ? socket.destroy() : host.unmodelled("the end of fetch's keep-alive on this release")));
      return;
    }
    socket.ref();
    pooled.reuse(socket);
    this.#setTimer(SILENCE_TIMEOUT, () => host.unmodelled("fetch's own timeout"));
    if (this.#isChecked) this.#write();
    else {
      nextTurn(() => {
        this.#isChecked = true;
        this.#proceed();
      });
    }
  }

  #setTimer(delay, callback) {
    this.#timer?.close();
    this.#timer = host.internalTimeout(callback, delay, false);
  }

  #connect() {
    const socket = (this.#socket = net.connect({ ...this.address, highWaterMark: 65536, noDelay: true }));
    const parser = new Parser('response', { head: (head) => this.#onHead(head), body: (bytes) => this.#onBody(bytes), end: () => this.#onEnd() });
    let failure;
    this.#isReady = false;
    this.#isChecked = true;
    socket.once('connect', () => withParser(() => {
      host.firstUse('fetch parser');
      this.#isReady = true;
      socket.on('readable', () => {
        for (let bytes; !socket.destroyed && (bytes = socket.read());) if (parser.readAtOnce(bytes) instanceof Error) host.unmodelled('a malformed response to fetch');
      });
      this.#proceed();
    }));
    socket.on('end', () => {
      if (this.#running?.head?.keepAlive === false && parser.finish()) host.unmodelled('a response to fetch that closes its connection before its end');
      socket.destroy(new SocketError('other side closed'));
    });
    socket.on('error', (error) => {
      failure = error;
      if (this.#running?.head?.keepAlive === false) host.unmodelled('a reset during a response to fetch that closes its connection');
      if (this.#running || error instanceof SocketError) return;
      const exchange = this.#waiting;
      this.#waiting = null;
      if (!this.#isReady) this.#onClose(socket);
      exchange?.onError(error);
    });
    socket.on('close', () => this.#onClose(socket, failure));
  }

  #onClose(socket, failure) {
    if (socket !== this.#socket) return;
    const exchange = this.#running;
    this.#timer?.close();
    this.#socket = this.#running = null;
    if (exchange?.isComplete) exchange.onEnd();
    else if (!exchange?.isAborted) exchange?.onError(failure ?? new SocketError('closed'));
    // Whether undici connects again for a request that has been aborted depends on the release and on how far the body was read.
    else if (host.anyOf(2) === 0) this.#waiting = { isGhost: true, closes: host.has('fetchClosesUnusedPools') && host.anyOf(2) === 0 };
    this.#proceed();
  }

  async #write() {
    const socket = this.#socket, exchange = this.#waiting;
    this.#waiting = null;
    if (exchange.isGhost || exchange.isAborted) {
      if (exchange.isAborted || exchange.closes) socket.destroy();
      else this.#proceed();
      return;
    }
    this.#running = exchange;
    this.#isChecked = !host.has('fetchChecksIdleSockets');
    exchange.abort = () => this.#running === exchange && socket.destroy();
    for (let jobs = exchange.hasBody ? JOBS_BEFORE_BODY : 0; jobs > 0; jobs--) await undefined;
    if (!socket.destroyed) socket.write(exchange.bytes);
  }

  #onHead(head) {
    const exchange = this.#running;
    if (!exchange || head.status < 200) host.unmodelled('an interim or unasked response to fetch');
    const hint = head.fields.find((value, i) => i % 2 === 1 && /^keep-alive$/i.test(head.fields[i - 1]))?.match(/timeout=(\d+)/);
    this.#idleTimeout = hint ? Math.min(hint[1] * 1000 - (host.has('modernFetch') ? 2000 : 1000), 600_000) : IDLE_TIMEOUT;
    exchange.closes ||= !head.keepAlive || this.#idleTimeout <= 0;
    exchange.head = head;
    exchange.onHead(head);
    return exchange.method === 'HEAD' ? 'skip' : 'body';
  }

  #onBody(bytes) {
    this.#timer.refresh();
    this.#running.onBody(bytes);
  }

  // A large body that the program has not asked for keeps its connection busy.
  #onEnd() {
    const exchange = this.#running;
    exchange.isComplete = true;
    exchange.resume = () => {
      if (this.#running !== exchange || exchange.isFull()) return;
      this.#running = null;
      exchange.onEnd();
      if (exchange.closes) this.#socket.destroy();
      else nextTurn(() => this.#proceed());
    };
    exchange.resume();
  }
}

function dispatch(address, exchange) {
  if (!awaitingParser && !host.has('fetchCompilesAtOnce')) {
    awaitingParser = [];
    host.wait(() => {
      awaitingParser.isReady = true;
      for (const callback of awaitingParser) callback();
    }, "compiling fetch's parser", COMPILE_TIME);
  }
  const key = `${address.host}:${address.port}`;
  if (!origins.has(key)) origins.set(key, []);
  const clients = origins.get(key);
  (clients.find(({ isBusy }) => !isBusy) ?? clients[clients.push(new Client(address)) - 1]).send(exchange);
}

module.exports = { dispatch };
