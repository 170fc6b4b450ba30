// One connection of an http.Server: its requests, the queue of their responses, and its timeouts.

const { coded } = require('internal/errors');
const { borrowReads, setReading } = require('internal/net/socket');
const { STATUS_CODES, connectionReset, hasWord } = require('internal/http/fields');
const { UNIQUE } = require('internal/http/head');
const { IncomingMessage, Receiver, shownParser } = require('internal/http/incoming');
const { drainIf } = require('internal/http/outgoing');
const { Parser } = require('internal/http/parser');
const { ServerResponse, closeResponse } = require('internal/http/response');

// On a server, holds {IncomingMessage, ServerResponse, optimizeEmptyRequests, connections, checker, wake}.
const SETTINGS = Symbol('settings');
const STATUS_OF_ERROR = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };
const ignore = () => {};
const duration = (value, otherwise) => (Number.isFinite(value) && value >= 0 ? value : otherwise);

class Connection {
  // The requests whose responses have not finished, and the responses that wait for the socket.
  #requests = [];
  #queued = [];
  #queuedBytes = 0;
  #served = 0;
  #awaitsNextRequest = false;
  #listeners;
  #giveBackReads;
  // The timers that say that the head, and the whole request, have taken too long.
  #deadlines = {};
  overdue = false;
  // No request is arriving. A connection that has sent nothing counts as busy.
  idle = false;
  unused = true;

  constructor(server, socket) {
    Object.assign(this, { server, socket, settings: server[SETTINGS] ?? { IncomingMessage, ServerResponse } });
    Object.assign(socket, { server, parser: shownParser, _paused: false });
    if (server.timeout) socket.setTimeout?.(server.timeout);
    const receiver = (this.receiver = new Receiver(socket, this.settings.IncomingMessage, server, (request, head) => this.#onRequest(request, head)));
    this.parser = new Parser('request', {
      begin: () => this.#setIdle(false),
      head: (head) => receiver.head(head),
      body: (bytes) => receiver.body(bytes),
      end: (trailers) => {
        this.#setIdle(true);
        receiver.end(trailers);
      },
    }, server);
    this.#listeners = {
      timeout: () => this.#onTimeout(),
      data: (bytes) => this.#afterParsing(this.parser.readAtOnce(bytes)),
      error: (error) => this.fail(error),
      end: () => this.#onEnd(),
      close: () => this.#onClose(),
      drain: () => this.#onDrain(),
    };
    for (const [type, listener] of Object.entries(this.#listeners)) socket.on(type, listener);
    socket.setEncoding = () => { throw coded(Error, 'ERR_HTTP_SOCKET_ENCODING', 'Changing the socket encoding is not allowed per RFC7230 Section 3.'); };
    this.#borrowReads();
    this.settings.connections?.add(this);
    this.#startDeadlines();
  }

  // Node's parser reads a real socket directly, until the program listens to that itself.
  #borrowReads() {
    const { socket } = this;
    const giveBack = borrowReads(socket, (bytes) => this.#parse(bytes));
    const onResume = () => (socket._paused ? socket.pause() : setReading(socket, true));
    const onPause = () => setReading(socket, false);
    socket.on('resume', onResume).on('pause', onPause);
    this.#giveBackReads = () => {
      if (giveBack?.()) socket.off('resume', onResume).off('pause', onPause);
    };
    for (const name of ['on', 'addListener', 'prependListener']) {
      socket[name] = (type, listener) => {
        Object.getPrototypeOf(socket)[name].call(socket, type, listener);
        if (type === 'data' || type === 'readable') this.#giveBackReads();
        return socket;
      };
    }
  }

  * #parse(bytes) {
    const result = yield* this.parser.read(bytes);
    this.socket._unrefTimer();
    this.#afterParsing(result);
  }

  #setIdle(idle) {
    Object.assign(this, { idle, unused: false, overdue: false });
    this.#stopDeadlines('headersTimeout', 'requestTimeout');
    if (this.settings.connections?.delete(this)) this.settings.connections.add(this);
  }

  #startDeadlines() {
    this.settings.wake?.();
    for (const name of ['headersTimeout', 'requestTimeout']) {
      if (name in this.#deadlines || !(this.server[name] > 0) || !this.settings.connections) continue;
      this.#deadlines[name] = host.internalTimeout(() => { this.overdue = name; }, Math.min(this.server[name], 2 ** 31 - 1), false);
    }
  }

  #stopDeadlines(...names) {
    for (const name of names) this.#deadlines[name]?.close();
    if (names.includes(this.overdue)) this.overdue = false;
    this.#deadlines = names.length > 1 ? {} : { ...this.#deadlines, [names[0]]: null };
  }

  #afterParsing(result) {
    const request = this.receiver.incoming;
    if (!host.has('keepAliveOutlastsBodies')) this.#leaveKeepAlive();
    if (result instanceof Error) this.fail(result);
    else if (request?.upgrade) this.#upgrade(request, result);
    else if (!this.idle && this.socket.parser) this.#startDeadlines();
  }

  #leaveKeepAlive() {
    if (this.#awaitsNextRequest) this.socket.setTimeout(this.server.timeout || 0);
    this.#awaitsNextRequest = false;
  }

  #release() {
    this.#stopDeadlines('headersTimeout', 'requestTimeout');
    this.settings.connections?.delete(this);
    this.receiver.release();
  }

  #upgrade(request, rest) {
    const { server, socket } = this;
    const type = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    for (const [name, listener] of Object.entries(this.#listeners)) socket.removeListener(name, listener);
    this.#giveBackReads();
    this.#release();
    request.parser = null;
    if (server.listenerCount(type) === 0) {
      socket.destroy();
      return;
    }
    socket.readableFlowing = null;
    server.emit(type, request, socket, rest);
  }

  fail(error) {
    const { socket } = this;
    socket.removeListener('error', this.#listeners.error);
    if (!socket.listeners('error').includes(ignore)) socket.on('error', ignore);
    if (this.server.emit('clientError', error, socket)) return;
    const status = STATUS_OF_ERROR[error.code] ?? 400;
    if (socket.writable && !socket._httpMessage?._headerSent) socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy(error);
  }

  #onTimeout() {
    const request = this.receiver.incoming;
    const listeners = [request?.complete ? null : request, this.socket._httpMessage, this.server];
    if (!listeners.map((emitter) => emitter?.emit('timeout', this.socket)).includes(true)) this.socket.destroy();
  }

  #onEnd() {
    const error = this.parser.finish();
    const last = this.#queued.at(-1) ?? this.socket._httpMessage;
    if (error) this.fail(error);
    else if (this.server.httpAllowHalfOpen && last) last._last = true;
    else this.socket.end();
  }

  #onClose() {
    this.#release();
    const open = [...this.#requests.splice(0), ...(host.has('queuedResponsesClose') ? this.#queued.splice(0) : [])];
    for (const message of open) message.destroy(connectionReset('aborted'));
  }

  #onDrain() {
    const { socket } = this;
    if (socket._paused && this.#queuedBytes <= socket.writableHighWaterMark) {
      socket._paused = false;
      socket.resume();
    }
    const response = socket._httpMessage;
    if (response && !response.finished) drainIf(response, response.writableLength === 0 || !host.has('queuedResponsesClose'));
  }

  #onRequest(request, head) {
    const { server, socket } = this;
    host.firstUse('http handler');
    this.#stopDeadlines('headersTimeout');
    this.#leaveKeepAlive();
    request.upgrade &&= request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback ? server.shouldUpgradeCallback(request) : server.listenerCount('upgrade'));
    if (request.upgrade && head.body !== 0 && host.has('upgradesReadTheBody')) host.unmodelled('an upgrade request with a body');
    if (request.upgrade) return 'upgrade';
    this.#requests.push(request);
    // A client that sends requests and reads no responses is made to wait.
    if (!socket._paused && (socket._writableState.needDrain || this.#queuedBytes >= socket.writableHighWaterMark)) {
      socket._paused = true;
      socket.pause();
    }
    const response = new this.settings.ServerResponse(request, { highWaterMark: socket.writableHighWaterMark, rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites });
    Object.assign(response, {
      _keepAliveTimeout: server.keepAliveTimeout, _maxRequestsPerSocket: server.maxRequestsPerSocket, shouldKeepAlive: head.keepAlive, [UNIQUE]: server[UNIQUE],
      _onPendingData: (size) => {
        this.#queuedBytes += size;
        this.#onDrain();
      },
    });
    if (this.settings.optimizeEmptyRequests && !('content-length' in request.headers || 'transfer-encoding' in request.headers)) {
      request._dumped = true;
      Object.assign(request._readableState, { ended: true, endEmitted: true, destroyed: true, closed: true, closeEmitted: true });
      request._read();
    }
    if (socket._httpMessage) this.#queued.push(response);
    else response.assignSocket(socket);
    response.on('finish', () => this.#onFinish(request, response));
    if (request.httpVersionMinor === 1) this.#route(request, response);
    else server.emit('request', request, response);
    return 'body';
  }

  #route(request, response) {
    const { server } = this;
    const { expect } = request.headers;
    const refuse = (...head) => {
      response.writeHead(...head);
      response.end();
    };
    if (server.requireHostHeader && request.headers.host === undefined) return refuse(400, ['Connection', 'close']);
    const most = typeof server.maxRequestsPerSocket === 'number' && server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
    response.maxRequestsOnConnectionReached = ++this.#served >= most;
    if (this.#served > most) {
      server.emit('dropRequest', request, this.socket);
      return refuse(503);
    }
    if (expect === undefined) return server.emit('request', request, response);
    if (!hasWord(expect, '100-continue')) return server.emit('checkExpectation', request, response) || refuse(417);
    response._expect_continue = true;
    if (server.emit('checkContinue', request, response)) return undefined;
    response.writeContinue();
    return server.emit('request', request, response);
  }

  #onFinish(request, response) {
    const { server, socket, receiver } = this;
    this.#requests.shift();
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    response.detachSocket(socket);
    const forget = () => { if (receiver.incoming === request) receiver.incoming = null; };
    if (request.readableEnded) forget();
    else if (receiver.incoming === request) request.on('end', forget);
    process.nextTick(closeResponse, response);
    const timeout = duration(server.keepAliveTimeout, 0);
    if (response._last) socket[socket.destroySoon ? 'destroySoon' : 'end']();
    else if (this.#queued.length > 0) this.#queued.shift().assignSocket(socket);
    else if (timeout && socket.setTimeout) {
      socket.setTimeout(timeout + (host.has('keepAliveHasMargin') ? duration(server.keepAliveTimeoutBuffer, 1000) : 0));
      this.#awaitsNextRequest = true;
    }
  }
}

module.exports = { Connection, SETTINGS };
