// The Request of fetch, and the options that both take.

const { Buffer } = require('buffer');
const { URL } = require('url');
const { Headers } = require('internal/fetch/headers');
const { ReadableStream, streamOf } = require('internal/fetch/stream');

// For each other option, the values that change nothing in what is sent.
const HARMLESS = {
  cache: ['default'], credentials: ['same-origin', 'include', 'omit'], dispatcher: [], duplex: ['half'], integrity: [''], keepalive: [false], mode: ['cors'],
  priority: ['auto', 'high', 'low'], redirect: ['follow', 'manual'], referrer: ['about:client'], referrerPolicy: [''], window: [null],
};

let partsOf;

function urlOf(given) {
  if (typeof given !== 'string' && !(given instanceof URL)) host.unmodelled('a request for anything but a string or a URL');
  try {
    return new URL(given);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${given}`, { cause });
  }
}

function bodyOf(given, headers) {
  const type = typeof given === 'string' ? 'text/plain' : given instanceof URLSearchParams && 'application/x-www-form-urlencoded';
  if (type && !headers.has('content-type')) headers.set('content-type', `${type};charset=UTF-8`);
  if (type || given instanceof Uint8Array) return Buffer.from(type ? `${given}` : given);
  return given instanceof ReadableStream ? given : host.unmodelled('a request body that is no string, URLSearchParams or Uint8Array');
}

class Request {
  #parts;
  #stream;

  static {
    partsOf = (request) => request.#parts;
  }

  constructor(address, given = undefined) {
    const base = address instanceof Request ? address.#parts : { url: urlOf(address), method: 'GET', redirect: 'follow' };
    const options = given ?? {};
    for (const [name, values] of Object.entries(HARMLESS)) {
      if (options[name] !== undefined && !values.includes(options[name])) host.unmodelled(`a request with this ${name} option`);
    }
    const { method = base.method, signal = base.signal, redirect = base.redirect, headers = base.headers, body = null } = options;
    const parts = (this.#parts = { url: base.url, method: `${method}`.toUpperCase(), signal, redirect, headers: new Headers(headers), body: base.body });
    if (!/^(GET|HEAD|POST|PUT|DELETE|OPTIONS)$/.test(parts.method) && method !== 'PATCH') host.unmodelled(`a request with the method ${method}`);
    if ((signal && !(signal instanceof AbortSignal)) || base.url.username) host.unmodelled('a request with this signal, or with a user in its URL');
    if ((body ?? base.body) !== undefined && (parts.method === 'GET' || parts.method === 'HEAD')) throw new TypeError('Request with GET/HEAD method cannot have body.');
    if (base.body && address.#stream) host.unmodelled('a request whose body has been used');
    if (base.body && body === null) void address.body;
    if (body !== null) parts.body = bodyOf(body, parts.headers);
  }

  get url() { return this.#parts.url.href; }
  get method() { return this.#parts.method; }
  get headers() { return this.#parts.headers; }
  get redirect() { return this.#parts.redirect; }
  get body() { return this.#parts.body ? (this.#stream ??= streamOf()) : null; }
}

module.exports = { Request, partsOf };
