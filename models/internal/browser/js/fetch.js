const { isCached, isPlainHeader, methodOf, respond } = require('http');
const { dictionary, expose } = require('interface');

const { Promise } = host;

function whenAborted(signal, handle, reject) {
  if (!signal) return;
  // A request has a signal of its own, which is aborted after the listeners of the one that it follows.
  const { AbortSignal, onAbort } = require('abort');
  onAbort(AbortSignal.any([signal]), (reason) => {
    host.cancel(handle);
    reject(reason);
  });
}

function* once(step) { yield step; }

class Headers {
  #answer;

  constructor(answer) { this.#answer = answer; }

  get(name) { return this.#answer.header(name); }
}

let received;

class Response {
  #answer;
  #used = false;

  static {
    received = (answer) => {
      const response = new Response();
      response.#answer = answer;
      return response;
    };
  }

  constructor(body = '', { status = 200, statusText = '' } = {}) {
    if (typeof body !== 'string' && body !== null) host.unmodelled('a Response whose body is not text');
    if (!(Number.isInteger(status) && status >= 200 && status <= 599) || [204, 205, 304].includes(status) || !/^[ -~]*$/.test(statusText)) {
      host.unmodelled('a Response with this status');
    }
    this.#answer = { body: body ?? '', status, statusText: `${statusText}`, header: () => host.unmodelled('Response.headers') };
  }

  get ok() { return this.status >= 200 && this.status < 300; }
  get status() { return this.#answer.status; }
  get statusText() { return this.#answer.statusText; }
  get headers() { return new Headers(this.#answer); }
  get bodyUsed() { return this.#used; }

  text() { return this.#read('text', (body) => body); }
  json() { return this.#read('json', parse); }

  // Reading a body always takes a task, even when all of it is there.
  #read(method, convert) {
    const { body, signal, handle } = this.#answer;
    return new Promise((resolve, reject) => {
      if (this.#used) throw new TypeError(`Failed to execute '${method}' on 'Response': body stream already read`);
      signal?.throwIfAborted();
      this.#used = true;
      const steps = once(() => {
        try {
          resolve(convert(body));
        } catch (error) {
          reject(error);
        }
      });
      const api = `response.${method}`;
      whenAborted(signal, handle ? host.receive(api, handle, steps) : host.post('network', api, steps, 0), reject);
    });
  }
}
expose(Headers, Response);

function parse(body) {
  if (body === '') throw new SyntaxError("Failed to execute 'json' on 'Response': Unexpected end of JSON input");
  return JSON.parse(body);
}

const oneOf = (...values) => (value) => values.includes(value);
// For each option, the values that are valid and that change nothing in what the page's server does, or when.
const handledOptions = {
  body: (body) => body === null || typeof body === 'string',
  cache: oneOf('default', 'no-store', 'no-cache', 'reload'),
  credentials: oneOf('same-origin', 'include', 'omit'),
  headers: (headers) => Object(headers) === headers && !(Symbol.iterator in headers) && Object.entries(headers).every(isPlainHeader),
  integrity: oneOf(''),
  keepalive: oneOf(false),
  mode: oneOf('cors', 'same-origin'),
  priority: oneOf('auto'),
  redirect: oneOf('follow', 'error', 'manual'),
  referrer: oneOf(''),
  referrerPolicy: oneOf('', 'no-referrer'),
  signal: (signal) => signal === null || require('abort').isSignal(signal),
};

function fetch(address, options) {
  if (arguments.length === 0) host.unmodelled('fetch with no address');
  for (const [name, isHandled] of Object.entries(handledOptions)) {
    const value = dictionary(options, 'fetch')[name];
    if (value !== undefined && !isHandled(value)) host.unmodelled(`fetch with this ${name} option`);
  }
  const { signal, cache } = options ?? {};
  const method = methodOf(options?.method ?? 'GET');
  if (options?.body != null && isCached(method)) host.unmodelled(`fetch with a body on ${method}`);
  if (signal?.aborted) return Promise.reject(signal.reason);
  return new Promise((resolve, reject) => {
    const answer = { ...respond(method, `${address}`), signal };
    answer.handle = host.request('fetch', `${address}`, isCached(method) && cache !== 'no-store', once(() => resolve(received(answer))));
    whenAborted(signal, answer.handle, reject);
  });
}

Object.assign(exports, { fetch, Response });
