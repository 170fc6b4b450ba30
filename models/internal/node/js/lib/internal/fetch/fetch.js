// fetch, to the program's own servers and to the addresses that its url directives declare.

const { Buffer } = require('buffer');
const { URL } = require('url');
const { onlyOptions } = require('internal/errors');
const { onAbort } = require('internal/awaiting');
const { defaultMarks } = require('internal/streams/side');
const { dispatch } = require('internal/fetch/client');
const { Headers, entriesOf, frozen } = require('internal/fetch/headers');
const { Body, received } = require('internal/fetch/response');
const { settleAfterJobs } = require('internal/fetch/settle');

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const DEFAULT_HEADERS = { accept: '*/*', 'accept-language': '*', 'sec-fetch-mode': 'cors', 'user-agent': 'node', 'accept-encoding': 'gzip, deflate' };
// fetch drops, rejects or acts on these.
const SPECIAL_HEADER = /^(host|connection|content-length|transfer-encoding|keep-alive|upgrade|expect|range|if-.*|sec-fetch-mode)$/;
// Beside many below 1024, fetch refuses these: https://fetch.spec.whatwg.org/#port-blocking
const BLOCKED_PORT = /^(1719|172[03]|2049|3659|4045|4190|506[01]|6000|6566|666[5-9]|6679|6697|10080)$/;

const failed = (cause) => new TypeError('fetch failed', { cause });

function urlOf(given) {
  if (typeof given !== 'string' && !(given instanceof URL)) host.unmodelled('fetch of anything but a string or a URL');
  try {
    const { pathname, search } = new URL(given, 'http://localhost');
    const port = host.outsidePort(pathname + search);
    return new URL(port ? `http://127.0.0.1:${port}${pathname}${search}` : given);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${given}`, { cause });
  }
}

function requestOf(address, given) {
  const url = urlOf(address);
  const { method: name = 'GET', body = null, signal, redirect = 'follow', headers } = onlyOptions(given ?? {}, 'fetch', ['method', 'headers', 'body', 'signal', 'redirect', 'credentials', 'duplex']);
  const request = { url, method: `${name}`.toUpperCase(), signal, redirect, headers: new Headers(headers), redirects: 0 };
  if (!/^(GET|HEAD|POST|PUT|DELETE|OPTIONS)$/.test(request.method) && name !== 'PATCH') host.unmodelled(`fetch with the method ${name}`);
  if ((signal && !(signal instanceof AbortSignal)) || !['follow', 'manual'].includes(redirect)) host.unmodelled('fetch with this signal or redirect option');
  for (const key of request.headers.keys()) if (SPECIAL_HEADER.test(key)) host.unmodelled(`fetch with the header ${key}`);
  if (body === null) return request;
  if (request.method === 'GET' || request.method === 'HEAD') throw new TypeError('Request with GET/HEAD method cannot have body.');
  const type = typeof body === 'string' ? 'text/plain' : body instanceof URLSearchParams && 'application/x-www-form-urlencoded';
  if (!type && !(body instanceof Uint8Array)) host.unmodelled('fetch with a body that is no string, URLSearchParams or Uint8Array');
  if (type && !request.headers.has('content-type')) request.headers.set('content-type', `${type};charset=UTF-8`);
  return { ...request, body: Buffer.from(type ? `${body}` : body) };
}

function bytesOf({ url, method, headers, body = Buffer.alloc(0) }) {
  const fields = [
    ['host', url.host], ['connection', method === 'HEAD' ? 'close' : 'keep-alive'],
    ...entriesOf(headers), ...Object.entries(DEFAULT_HEADERS).filter(([name]) => !headers.has(name)),
    ...(body.length > 0 || method[0] === 'P' ? [['content-length', body.length]] : []),
  ];
  const head = `${method} ${url.pathname}${url.search} HTTP/1.1\r\n${fields.map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n`;
  return Buffer.concat([Buffer.from(head, 'latin1'), body]);
}

function redirected(request, status, location) {
  const next = { ...request, url: new URL(location, request.url), redirects: request.redirects + 1 };
  if (next.url.origin !== request.url.origin || next.redirects > MOST_REDIRECTS) host.unmodelled('a redirect of fetch to another origin, or too many of them');
  if (status === 303 ? request.method === 'HEAD' : status > 303 || request.method !== 'POST') return next;
  for (const name of ['type', 'encoding', 'language', 'location']) next.headers.delete(`content-${name}`);
  return { ...next, method: 'GET', body: undefined };
}

// Sends one request. current.exchange is the one that an abort would stop.
function send(request, current, resolve, reject) {
  const { url, method, signal } = request;
  if (url.protocol !== 'http:' || url.username || !(url.port >= 1024) || BLOCKED_PORT.test(url.port)) host.unmodelled(`fetch of ${url.href}, which no url directive declares`);
  const body = new Body(() => exchange.resume?.());
  const exchange = (current.exchange = {
    method, body, bytes: bytesOf(request), hasBody: request.body !== undefined, closes: method === 'HEAD',
    isFull: () => !body.reader && body.size >= defaultMarks.bytes,
    onBody: (bytes) => body.add(bytes),
    onEnd: () => body.end(),
    onError: (error) => (exchange.head ? body.fail(new TypeError('terminated', { cause: error })) : settleAfterJobs(() => reject(failed(error)))),

    onHead({ status, reason, fields }) {
      host.firstUse('fetch response');
      const headers = new Headers();
      for (let i = 0; i < fields.length; i += 2) headers.append(fields[i], fields[i + 1]);
      if (headers.has('content-encoding')) host.unmodelled('a compressed response to fetch');
      const follows = REDIRECTS.includes(status) && headers.has('location') && request.redirect === 'follow';
      const parts = { type: 'basic', url: url.href.replace(/#.*/, ''), redirected: request.redirects > 0, status, statusText: reason, headers: frozen(headers), body: method === 'HEAD' ? null : body, signal };
      host.queueMicrotask(() => {
        if (follows) send(redirected(request, status, headers.get('location')), current, resolve, reject);
        else resolve(received(parts));
        process.nextTick(() => { body.isFresh = false; });
      });
    },
  });
  dispatch({ host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port) }, exchange);
}

function start(address, options, resolve, reject) {
  const request = requestOf(address, options);
  const { signal } = request;
  const current = {};
  // Older releases pass a rejection through several async functions.
  const abort = () => (host.has('modernFetch') ? reject(signal.reason) : settleAfterJobs(() => reject(signal.reason)));
  if (signal?.aborted) return abort();
  if (signal) {
    onAbort(signal, () => {
      const { exchange } = current;
      exchange.isAborted = true;
      if (exchange.head) exchange.body.fail(signal.reason);
      else abort();
      exchange.abort?.();
    });
  }
  return send(request, current, resolve, reject);
}

// Node's own fetch puts one more promise around undici's.
const fetch = (address, options = undefined) => new Promise((resolve, reject) => { start(address, options, resolve, reject); }).then();

module.exports = { fetch };
