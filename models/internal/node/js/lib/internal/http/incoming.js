// http.IncomingMessage, and how a parser fills one.

const { Readable, derive } = require('internal/streams/classes');
const { releaseHas } = require('internal/http/fields');

// Of these, a message keeps only the first.
const SINGLE = new Set(`age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/));
const DEFAULT_FIELD_COUNT = 1000;
// Holds how many raw headers and trailers count, and the objects that have been made from them.
const STATE = Symbol('state');

function IncomingMessage(socket) {
  Readable.call(this, socket && { highWaterMark: socket.readableHighWaterMark });
  this._readableState.readingMore = true;
  Object.assign(this, {
    [STATE]: { rawHeaders: 0, rawTrailers: 0 },
    socket, httpVersionMajor: null, httpVersionMinor: null, httpVersion: null, complete: false, rawHeaders: [], rawTrailers: [], joinDuplicateHeaders: false,
    aborted: false, upgrade: null, url: '', method: null, statusCode: null, statusMessage: null, client: socket, _consuming: false, _dumped: false,
  });
}

function resumeSocket(socket) {
  if (socket && !socket._paused && socket.readable) socket.resume();
}

function addLines(message, fields, count, add, target) {
  for (let i = 0; i < count; i += 2) message[add](fields[i], fields[i + 1], target);
  return target;
}

derive(IncomingMessage, Readable, {
  get connection() { return this.socket; },
  set connection(socket) { this.socket = socket; },

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  },

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (this.socket.readable) resumeSocket(this.socket);
  },

  _destroy(error, callback) {
    // Old programs have no listener for the error of an aborted message.
    const report = (cause) => process.nextTick(() => callback(this.listenerCount('error') > 0 ? cause : undefined));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (this.aborted && this.socket && !this.socket.destroyed) {
      this.socket.destroy(error);
      const stop = require('internal/streams/finished').finished(this.socket, (cause) => {
        stop();
        report((cause?.code !== 'ERR_STREAM_PREMATURE_CLOSE' && cause) || error);
      });
    } else if (!error && !this.aborted && host.has('messagesCloseSooner')) callback();
    else report(error);
  },

  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    if (this.complete && !this.destroyed && this.readableLength === 0 && host.has('messagesCloseSooner')) this.read(0);
    else this.resume();
  },

  _addHeaderLines(fields, count) {
    if (!fields?.length) return;
    const [raw, name] = this.complete ? ['rawTrailers', 'trailers'] : ['rawHeaders', 'headers'];
    this[raw] = fields;
    this[STATE][raw] = count;
    if (this[STATE][name]) addLines(this, fields, count, '_addHeaderLine', this[STATE][name]);
  },

  _addHeaderLine(field, value, target) {
    const name = field.toLowerCase();
    const joins = SINGLE.has(name) ? this.joinDuplicateHeaders && target[name] !== undefined : typeof target[name] === 'string';
    if (name === 'set-cookie') (target[name] ??= []).push(value);
    else if (joins) target[name] += (name === 'cookie' ? '; ' : ', ') + value;
    else if (!SINGLE.has(name) || target[name] === undefined) target[name] = value;
  },

  _addHeaderLineDistinct(field, value, target) { (target[field.toLowerCase()] ||= []).push(value); },
});

for (const [part, raw] of [['headers', 'rawHeaders'], ['trailers', 'rawTrailers']]) {
  for (const suffix of ['', 'Distinct']) {
    const empty = () => (suffix && host.has('bareDistinctHeaders') ? { __proto__: null } : {});
    Object.defineProperty(IncomingMessage.prototype, part + suffix, {
      get() { return this[STATE] ? (this[STATE][part + suffix] ||= addLines(this, this[raw], this[STATE][raw], `_addHeaderLine${suffix}`, empty())) : empty(); },
      set(value) { (this[STATE] ??= {})[part + suffix] = value; },
    });
  }
}

if (releaseHas('http.IncomingMessage.prototype', 'signal')) {
  Object.defineProperty(IncomingMessage.prototype, 'signal', { get: () => host.unmodelled('http.IncomingMessage.signal'), configurable: true });
}

// A parser's sink for one socket. onMessage takes each message and its head, and answers as a sink's head does.
class Receiver {
  incoming = null;
  // Set when what arrives belongs to no message.
  ignores = false;

  constructor(socket, Message, { maxHeadersCount, joinDuplicateHeaders }, onMessage) {
    Object.assign(this, { socket, Message, joinDuplicateHeaders, onMessage, mostFields: typeof maxHeadersCount === 'number' ? maxHeadersCount : DEFAULT_FIELD_COUNT });
  }

  head(head) {
    const { version, fields, upgrade } = head;
    const message = Object.assign(new this.Message(this.socket), {
      httpVersionMajor: 1, httpVersionMinor: Number(version[2]), httpVersion: version, joinDuplicateHeaders: this.joinDuplicateHeaders || null, url: head.target, upgrade,
    }, head.method ? { method: head.method } : { statusCode: head.status, statusMessage: head.reason });
    const count = this.mostFields > 0 ? Math.min(fields.length, 2 * this.mostFields) : fields.length;
    message._addHeaderLines(fields, count);
    // How many of the others Node keeps depends on how its parser passed them on.
    if (count < fields.length) refuseRawHeaders(message, fields);
    this.incoming = message;
    return this.onMessage(message, head);
  }

  body(bytes) {
    if (this.incoming && !this.ignores && !this.incoming._dumped && !this.incoming.push(bytes)) this.socket?.pause();
  }

  end(trailers) {
    if (this.incoming && !this.ignores) {
      this.incoming.complete = true;
      this.incoming._addHeaderLines(trailers, trailers.length);
      this.incoming.push(null);
    }
    resumeSocket(this.socket);
  }

  release() {
    if (this.socket) this.socket.parser = null;
    this.socket = this.incoming = null;
  }
}

function refuseRawHeaders(message, fields) {
  Object.defineProperty(message, 'rawHeaders', { get: () => (host.callerIsLibrary() ? fields : host.unmodelled('rawHeaders beyond maxHeadersCount')) });
}

// Programs ask whether a socket has a parser. Anything more stops the model.
const refuse = () => host.unmodelled("a socket's HTTP parser");
const shownParser = new Proxy({}, { get: refuse, set: refuse, has: refuse, ownKeys: refuse });

host.complete(IncomingMessage, 'http.IncomingMessage');

module.exports = { IncomingMessage, Receiver, shownParser };
