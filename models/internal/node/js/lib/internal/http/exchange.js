// What a client's request does while it has a socket: it reads the response, and then frees the socket or lets it close.

const { connectionReset } = require('internal/http/fields');
const { IncomingMessage, Receiver, shownParser } = require('internal/http/incoming');
const { drainIf, emitClose } = require('internal/http/outgoing');
const { Parser } = require('internal/http/parser');

// On a socket, holds the {parser, receiver} of its current request.
const READER = Symbol('reader');
const isInterim = ({ statusCode }) => statusCode >= 100 && statusCode < 200 && statusCode !== 101;

function stopListening(socket, ...types) {
  for (const type of types) socket.removeListener(type, listeners[type]);
}

function releaseParser(socket) {
  const { parser, receiver, request } = socket[READER] ?? {};
  if (!parser) return;
  socket[READER] = undefined;
  parser.finish();
  receiver.release();
  request.parser = null;
}

function failOnce(request) {
  if (request.res || request.socket._hadError) return;
  request.socket._hadError = true;
  request.emit('error', connectionReset('socket hang up'));
}

// The listeners of a socket.
const listeners = {
  error(error) {
    if (this._httpMessage) {
      this._hadError = true;
      this._httpMessage.emit('error', error);
    }
    releaseParser(this);
    stopListening(this, 'data', 'end');
    this.destroy();
  },

  data(bytes) {
    const { parser, receiver, request } = this[READER];
    const result = parser.readAtOnce(bytes);
    const response = receiver.incoming;
    const failed = result instanceof Error;
    if (!failed && !response?.upgrade && (!response?.complete || isInterim(response))) return;
    stopListening(this, 'data', 'end', ...(failed ? [] : ['drain']));
    releaseParser(this);
    if (failed) {
      this.destroy();
      this._hadError = true;
      request.emit('error', result);
    } else if (response.upgrade) upgrade(request, response, this, result);
  },

  end() {
    failOnce(this._httpMessage);
    releaseParser(this);
    this.destroy();
  },

  close() {
    const request = this._httpMessage;
    const response = request.res;
    request.destroyed = true;
    if (response && !response.complete) response.destroy(connectionReset('aborted'));
    failOnce(request);
    emitClose(request);
    if (response && !response.aborted && response.readable) response.push(null);
    request.outputData.length = 0;
    releaseParser(this);
  },

  drain() { if (this._httpMessage && !this._httpMessage.finished) drainIf(this._httpMessage, true); },
  timeout() { this._httpMessage?.res?.emit('timeout'); },
};

function emitRequestTimeout() { this._httpMessage?.emit('timeout'); }

function forwardTimeout(request) {
  if (request.timeoutCb) return;
  request.timeoutCb = emitRequestTimeout;
  if (request.socket) request.socket.once('timeout', emitRequestTimeout);
  else request.on('socket', (socket) => socket.once('timeout', emitRequestTimeout));
}

function upgrade(request, response, socket, rest) {
  const type = request.method === 'CONNECT' ? 'connect' : 'upgrade';
  socket.removeListener('timeout', emitRequestTimeout);
  if (request.listenerCount(type) === 0) {
    socket.destroy();
    return;
  }
  request.upgradeOrConnect = true;
  socket.emit('agentRemove');
  stopListening(socket, 'close', 'error');
  socket._httpMessage = socket.readableFlowing = null;
  request.emit(type, response, socket, rest);
  request.destroyed = true;
  emitClose(request);
}

function onResponse(request, receiver, response, keepAlive) {
  const { socket } = request;
  host.firstUse('http response');
  if (request.res) {
    socket.destroy();
    Object.assign(receiver, { incoming: request.res, ignores: true });
    return 'body';
  }
  response.upgrade ||= request.method === 'CONNECT';
  if (isInterim(response) && !response.upgrade) {
    const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
    if (statusCode === 100) request.emit('continue');
    request.emit('information', { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders });
    return 'skip';
  }
  request.res = response;
  if (response.upgrade) return 'upgrade';
  request.shouldKeepAlive &&= keepAlive;
  response.req = request;
  response.on('end', () => onResponseEnd(request, response));
  request.on('finish', () => request.shouldKeepAlive && request._ended && !(request.destroyed && host.has('socketsAreFreedOnce')) && free(request));
  socket.on('timeout', listeners.timeout);
  if (request.aborted || !request.emit('response', response)) response._dump();
  return request.method === 'HEAD' ? 'skip' : 'body';
}

function onResponseEnd(request, response) {
  const { socket } = request;
  socket.removeListener('timeout', emitRequestTimeout);
  stopListening(socket, 'timeout');
  request._ended = true;
  if (request.shouldKeepAlive && request.writableFinished && !response.aborted) free(request);
  else if (!request.shouldKeepAlive && socket.writable) socket[socket.destroySoon ? 'destroySoon' : 'end']();
}

function free(request) {
  const { socket } = request;
  if (request.timeoutCb) socket.setTimeout(0, request.timeoutCb);
  stopListening(socket, 'close', 'error', 'data', 'end');
  Object.assign(request, { timeoutCb: null, destroyed: true });
  request.res.socket = null;
  process.nextTick(() => {
    emitClose(request);
    socket.emit('free');
  });
}

function begin(request, socket) {
  const receiver = new Receiver(socket, IncomingMessage, request, (response, head) => onResponse(request, receiver, response, head.keepAlive));
  Object.assign(request, { socket, parser: shownParser });
  Object.assign(socket, { [READER]: { parser: new Parser('response', receiver, request), receiver, request }, parser: shownParser, _httpMessage: request });
  for (const type of [...(host.has('requestsHearErrorsAtOnce') ? [] : ['error']), 'data', 'end', 'close', 'drain']) socket.on(type, listeners[type]);
  if (request.timeout !== undefined || request.agent?.options?.timeout) forwardTimeout(request);
  request.emit('socket', socket);
  request._flush();
}

// The request was destroyed before its socket came, or no socket could be made.
function abandon(request, socket, failure, reason) {
  const close = (cause) => {
    const error = cause || (!request.aborted && connectionReset('socket hang up'));
    if (error && !(socket?._hadError && host.has('requestsHearErrorsAtOnce'))) request.emit('error', error);
    emitClose(request);
  };
  request.destroyed = true;
  if (socket && (failure || !request.agent || socket.destroyed)) {
    require('internal/streams/finished').finished(socket.destroy(failure || reason), (error) => close((error?.code !== 'ERR_STREAM_PREMATURE_CLOSE' && error) || failure));
    return;
  }
  socket?.emit('free');
  if (socket) stopListening(socket, 'error');
  close(failure || reason);
}

module.exports = { abandon, begin, forwardTimeout, onSocketError: listeners.error };
