// http.ServerResponse.

const { coded, invalidArgValue, validateObject } = require('internal/errors');
const { derive } = require('internal/streams/classes');
const { STATUS_CODES, hasWord, headersSent, isToken, releaseHas, validateText } = require('internal/http/fields');
const { HEADERS, pairsOf } = require('internal/http/head');
const { OutgoingMessage, emitClose } = require('internal/http/outgoing');

const LINK = /^<[^>\r\n]*>(\s*;\s*[^;"\s]+(=("?)[^;"\s]*\3)?)*$/;

function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  Object.assign(this, { _hasBody: request.method !== 'HEAD', req: request, sendDate: true, _sent100: false, _expect_continue: false, _maxRequestsPerSocket: undefined });
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    Object.assign(this, { useChunkedEncodingByDefault: hasWord(request.headers.te, 'chunked'), shouldKeepAlive: false });
  }
}

function closeResponse(response) {
  if (!response || response._closed) return;
  response.destroyed = true;
  emitClose(response);
}

function onSocketClose() { closeResponse(this._httpMessage); }

function inform(response, status, lines, callback) {
  if (response._header && releaseHas('http.ServerResponse.prototype', 'writeInformation')) throw headersSent('write');
  response._writeRaw(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines}\r\n`, 'ascii', callback);
}

// Adds the headers given to writeHead to those that were set before.
function merge(response, headers) {
  if (Array.isArray(headers?.[0])) host.unmodelled('writeHead with a list of pairs after setHeader');
  const pairs = pairsOf(headers);
  const appends = Array.isArray(headers) && host.has('writeHeadKeepsRepeats');
  if (appends) for (const [name] of pairs) response.removeHeader(name);
  for (const [name, value] of pairs) if (name) response[appends ? 'appendHeader' : 'setHeader'](name, value);
  return response[HEADERS];
}

derive(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  assignSocket(socket) {
    if (socket._httpMessage && !host.has('messagesTakeOptions')) host.unmodelled('assigning a socket twice on this release');
    if (socket._httpMessage) throw coded(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    socket._httpMessage = this;
    socket.on('close', onSocketClose);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  },

  detachSocket(socket) {
    socket.removeListener('close', onSocketClose);
    socket._httpMessage = this.socket = null;
  },

  writeContinue(callback) {
    inform(this, 100, '', callback);
    this._sent100 = true;
  },

  writeProcessing(callback) { inform(this, 102, '', callback); },

  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = [link ?? []].flat();
    const bad = links.find((each) => typeof each !== 'string' || !LINK.test(each));
    if (bad !== undefined) throw invalidArgValue('hints', bad, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
    const fields = [['Link', links.join(', ')], ...Object.entries(others)];
    if (fields.some(([name, value]) => !isToken(name) || value === undefined || /[^ -~]/.test(value))) host.unmodelled('writeEarlyHints with an invalid header');
    if (links.length > 0) inform(this, 103, fields.map(([name, value]) => `${name}: ${value}\r\n`).join(''), callback);
  },

  _implicitHeader() { this.writeHead(this.statusCode); },

  writeHead(given, reason, headers) {
    if (this._header && !host.has('httpKeepsAlive')) host.unmodelled('a second writeHead before Node 20');
    if (this._header) throw headersSent('write');
    const status = given | 0;
    if (status < 100 || status > 999) throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', require('internal/format').format('Invalid status code: %s', given));
    if (typeof reason === 'string') this.statusMessage = reason;
    else [this.statusMessage, headers] = [this.statusMessage || STATUS_CODES[status] || 'unknown', headers ?? reason];
    this.statusCode = status;
    if (this[HEADERS]) headers = merge(this, headers);
    validateText(this.statusMessage, 'statusMessage');
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not send the body that it announced.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(`HTTP/1.1 ${status} ${this.statusMessage}\r\n`, headers);
    return this;
  },
});

host.complete(ServerResponse, 'http.ServerResponse');

module.exports = { ServerResponse, closeResponse };
