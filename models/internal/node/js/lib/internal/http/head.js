// The headers of an outgoing message: the methods that set them, and the head that is made from them.

const { Buffer } = require('buffer');
const { coded, invalidArgType, invalidArgValue, validateString } = require('internal/errors');
const { hasWord, headersSent, validateHeaderName, validateHeaderValue, validateText } = require('internal/http/fields');

// Holds [name, value] under each name in lower case, or null before the first is set.
const HEADERS = Symbol('headers');
// Holds the names whose values go on one line.
const UNIQUE = Symbol('unique');
// The fields that Node adds by itself, and the flag that says that the program has removed one.
const REMOVED = { __proto__: null, connection: '_removedConnection', 'content-length': '_removedContLen', 'transfer-encoding': '_removedTE' };
const DATE = 'Thu, 01 Jan 2026 00:00:00 GMT';

const uniqueNames = (names) => (Array.isArray(names) ? names.map((name) => name.toLowerCase()) : []);
const isUnique = (message, name) => message[UNIQUE]?.includes(name.toLowerCase());
const entriesOf = (message) => Object.entries(message[HEADERS] ?? {});

function keyOf(name) {
  validateString(name, 'name');
  return name.toLowerCase();
}

function checkChange(message, action, name, value) {
  if (message._header) throw headersSent(action);
  validateHeaderName(name);
  if ((message.insecureHTTPParser || message.req?.socket?.server?.insecureHTTPParser) && /[^\t -~]/.test(value)) host.unmodelled('an unusual header with insecureHTTPParser');
  validateHeaderValue(name, value);
}

// Takes an object, a list of pairs, or a flat list of names and values.
function pairsOf(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
  return Array.from({ length: headers.length / 2 }, (_, i) => headers.slice(2 * i, 2 * i + 2));
}

// Gives the lines of the program's own headers, and notes in the message what they say about the connection and the body.
function givenLines(message, headers, given) {
  const checked = headers === message[HEADERS];
  let lines = '';
  for (const [name, all] of checked ? Object.values(headers ?? {}) : pairsOf(headers)) {
    if (!checked) validateHeaderName(name);
    const key = name.toLowerCase();
    const joined = Array.isArray(all) && ((key === 'cookie' && all.length > 1) || isUnique(message, key));
    for (let value of joined ? [all.join('; ')] : Array.isArray(all) ? all : [all]) {
      if (key === 'content-disposition' && message._contentLength) value = Buffer.from(value, 'latin1');
      if (!checked) validateHeaderValue(name, value);
      lines += `${name}: ${value}\r\n`;
      given.add(key);
      if (REMOVED[key]) message[REMOVED[key]] = false;
      if (key === 'connection') message[hasWord(value, 'close') ? '_last' : 'shouldKeepAlive'] = true;
      if (key === 'transfer-encoding' && hasWord(value, 'chunked')) message.chunkedEncoding = true;
      if (key === 'content-length') message._contentLength = Number(value);
    }
  }
  return lines;
}

function connectionLines(message, given) {
  if (message._removedConnection) {
    message.shouldKeepAlive &&= host.has('httpKeepsAlive');
    message._last = !message.shouldKeepAlive;
    return '';
  }
  if (given.has('connection')) return '';
  const keeps = message.shouldKeepAlive && (given.has('content-length') || message.useChunkedEncodingByDefault || message.agent);
  if (!keeps) message._last = true;
  if (!keeps || message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
  if (!message._keepAliveTimeout || given.has('keep-alive')) return 'Connection: keep-alive\r\n';
  const most = message._maxRequestsPerSocket >= 1 ? `, max=${message._maxRequestsPerSocket}` : '';
  return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}\r\n`;
}

function framingLine(message, given) {
  if (given.has('content-length') || given.has('transfer-encoding')) return '';
  if (!message._hasBody) {
    message.chunkedEncoding = false;
  } else if (!message.useChunkedEncodingByDefault) {
    message._last = true;
  } else if (!given.has('trailer') && !message._removedContLen && typeof message._contentLength === 'number') {
    return `Content-Length: ${message._contentLength}\r\n`;
  } else if (message._removedTE) {
    message._last ||= host.has('httpKeepsAlive');
  } else {
    message.chunkedEncoding = true;
    return 'Transfer-Encoding: chunked\r\n';
  }
  return '';
}

let dateIsKnown = false;
function dateLine() {
  if (!dateIsKnown) host.standIn(DATE);
  dateIsKnown = true;
  return `Date: ${DATE}\r\n`;
}

const headerMethods = {
  get headersSent() { return Boolean(this._header); },
  getHeader(name) { const key = keyOf(name); return this[HEADERS]?.[key]?.[1]; },
  hasHeader(name) { return keyOf(name) in (this[HEADERS] ?? { __proto__: null }); },
  getHeaderNames() { return entriesOf(this).map(([key]) => key); },
  getRawHeaderNames() { return entriesOf(this).map(([, [name]]) => name); },
  getHeaders() { return Object.setPrototypeOf(Object.fromEntries(entriesOf(this).map(([key, [, value]]) => [key, value])), null); },

  setHeader(name, value) {
    checkChange(this, 'set', name, value);
    (this[HEADERS] ??= { __proto__: null })[name.toLowerCase()] = [name, value];
    return this;
  },

  appendHeader(name, value) {
    checkChange(this, 'append', name, value);
    const entry = this[HEADERS]?.[name.toLowerCase()];
    if (!entry) return this.setHeader(name, value);
    if (!Array.isArray(entry[1])) entry[1] = [entry[1]];
    entry[1].push(...[value].flat());
    return this;
  },

  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || typeof headers.get !== 'function') throw invalidArgType('headers', 'an instance of Headers or Map', headers);
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0 && !host.has('setHeadersListsCookies')) host.unmodelled('setHeaders with cookies on this release');
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  },

  removeHeader(name) {
    const key = keyOf(name);
    if (this._header) throw headersSent('remove');
    if (REMOVED[key]) this[REMOVED[key]] = true;
    if (key === 'date') this.sendDate = false;
    delete this[HEADERS]?.[key];
  },

  addTrailers(trailers) {
    this._trailer = '';
    for (const [name, all] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      validateHeaderName(name, 'Trailer name');
      for (const value of !Array.isArray(all) ? [all] : all.length > 1 && !isUnique(this, name) ? all : [all.join('; ')]) {
        validateText(value, 'trailer content', name);
        this._trailer += `${name}: ${value}\r\n`;
      }
    }
  },

  _implicitHeader() { throw coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented'); },

  _storeHeader(firstLine, headers) {
    const given = new Set();
    let head = firstLine + givenLines(this, headers, given);
    if (this.sendDate && !given.has('date')) head += dateLine();
    if (this.chunkedEncoding && (this.statusCode === 204 || this.statusCode === 304)) this.chunkedEncoding = this.shouldKeepAlive = false;
    head += connectionLines(this, given) + framingLine(this, given);
    if (given.has('trailer') && !this.chunkedEncoding) throw coded(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
    this._header = `${head}\r\n`;
    this._headerSent = false;
    if (given.has('expect')) this._send('');
  },
};

module.exports = { HEADERS, UNIQUE, headerMethods, pairsOf, uniqueNames };
