// The Response of fetch, and its body as it arrives.

const { Buffer } = require('buffer');
const { Headers } = require('internal/fetch/headers');
const { settleAfterJobs, settleAfterTicks } = require('internal/fetch/settle');
const { streamOf } = require('internal/fetch/stream');

const WITHOUT_BODY = [101, 103, 204, 205, 304];

class Body {
  chunks = [];
  size = 0;
  // Each is set once: that all of it has come, {error} if it never will, and the {resolve, reject} of its reader.
  ended = false;
  failure;
  reader;
  // Set until the task in which the head came is over.
  isFresh = true;

  // The source hears when the program asks to read it or to cancel it. A body that the program made has none.
  constructor(source) { this.source = source; }

  add(bytes) {
    this.chunks.push(bytes);
    this.size += bytes.length;
  }

  end() {
    this.ended = true;
    this.#settle();
  }

  fail(error) {
    this.failure ??= { error };
    this.#settle();
  }

  read(reader) {
    host.firstUse('fetch body');
    this.reader = reader;
    this.#settle();
    this.source?.read();
  }

  cancel() {
    if (this.reader || this.failure) host.unmodelled('cancelling a body that has been read or has failed');
    this.reader = { resolve() {}, reject() {} };
    this.source?.cancel();
  }

  #settle() {
    if (!this.reader || !(this.ended || this.failure)) return;
    const settle = () => (this.failure ? this.reader.reject(this.failure.error) : this.reader.resolve(Buffer.concat(this.chunks)));
    const needsTicks = this.source && !this.failure && (this.isFresh || host.has('modernFetch'));
    if (needsTicks) settleAfterTicks(`${this.isFresh} ${this.chunks.length}`, settle);
    else settleAfterJobs(settle);
  }
}

const decode = (bytes) => bytes.toString().replace(/^\uFEFF/, '');
let received;

class Response {
  #parts;

  static {
    received = (parts) => {
      const response = new Response();
      Object.assign(response.#parts, parts, WITHOUT_BODY.includes(parts.status) && { body: null });
      return response;
    };
  }

  constructor(text = null, { status = 200, statusText = '', headers } = {}) {
    const isSound = Number.isInteger(status) && status >= 200 && status < 600 && /^[ -~]*$/.test(statusText) && (text === null || !WITHOUT_BODY.includes(status));
    if (!isSound || (text !== null && typeof text !== 'string')) host.unmodelled('a Response with this status, or a body that is no string');
    this.#parts = { type: 'default', url: '', redirected: false, status, statusText: `${statusText}`, headers: new Headers(headers), body: null };
    if (text === null) return;
    this.#parts.body = Object.assign(new Body(), { chunks: [Buffer.from(text)], ended: true });
    if (!this.headers.has('content-type')) this.headers.set('content-type', 'text/plain;charset=UTF-8');
  }

  get type() { return this.#parts.type; }
  get url() { return this.#parts.url; }
  get redirected() { return this.#parts.redirected; }
  get status() { return this.#parts.status; }
  get statusText() { return this.#parts.statusText; }
  get headers() { return this.#parts.headers; }
  get ok() { return this.status >= 200 && this.status < 300; }
  get body() { return this.#parts.body && (this.#parts.stream ??= streamOf(() => this.#parts.body.cancel())); }
  get bodyUsed() { return Boolean(this.#parts.body?.reader); }

  text() { return this.#read(decode); }
  json() { return this.#read((bytes) => JSON.parse(decode(bytes))); }
  arrayBuffer() { return this.#read((bytes) => new Uint8Array(bytes).buffer); }

  #read(convert) {
    const { body, signal } = this.#parts;
    return new Promise((resolve, reject) => {
      const deliver = (bytes) => {
        try {
          resolve(convert(bytes));
        } catch (error) {
          reject(error);
        }
      };
      const fail = (error) => settleAfterJobs(() => reject(error));
      if (body?.reader) fail(new TypeError(`Body is unusable${host.has('modernFetch') ? ': Body has already been read' : ''}`));
      else if (signal?.aborted && !body) host.unmodelled('reading an empty response after an abort');
      else if (signal?.aborted) fail(host.has('abortedBodiesGiveTheReason') ? signal.reason : new DOMException('The operation was aborted.', 'AbortError'));
      else if (body) body.read({ resolve: deliver, reject });
      else settleAfterJobs(() => deliver(Buffer.alloc(0)));
    });
  }
}

module.exports = { Body, Response, received };
