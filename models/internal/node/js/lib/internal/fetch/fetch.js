// fetch, to the program's own servers and to the addresses that its url directives declare.

const { Buffer } = require('buffer');
const { URL } = require('url');
const { onAbort } = require('internal/awaiting');
const { defaultMarks } = require('internal/streams/side');
const { dispatch } = require('internal/fetch/client');
const { Headers, entriesOf, frozen } = require('internal/fetch/headers');
const { Request, partsOf } = require('internal/fetch/request');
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

// A declared path goes to the server that answers it, whatever host the address names.
function redirectedIfDeclared(address) {
  const text = address instanceof Request ? address.url : address;
  if (typeof text !== 'string' && !(text instanceof URL)) return undefined;
  const { pathname, search } = new URL(text, 'http://localhost');
  const port = host.outsidePort(pathname + search);
  return port ? new URL(`http://127.0.0.1:${port}${pathname}${search}`) : undefined;
}

function requestOf(address, options) {
  const declared = redirectedIfDeclared(address);
  const request = partsOf(new Request(address instanceof Request ? address : declared ?? address, options));
  for (const key of request.headers.keys()) if (SPECIAL_HEADER.test(key)) host.unmodelled(`fetch with the header ${key}`);
  if (request.body && !Buffer.isBuffer(request.body)) host.unmodelled('fetch with a stream as its body');
  return { ...request, url: declared ?? request.url, redirects: 0 };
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

function stop(exchange) {
  exchange.isAborted = true;
  exchange.abort?.();
}

// Sends one request. current.exchange is the one that an abort would stop.
function send(request, current, resolve, reject) {
  const { url, method, signal } = request;
  if (url.protocol !== 'http:' || !(url.port >= 1024) || BLOCKED_PORT.test(url.port)) host.unmodelled(`fetch of ${url.href}, which no url directive declares`);
  const body = new Body({ read: () => exchange.resume?.(), cancel: () => stop(exchange) });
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
      if (exchange.head) exchange.body.fail(signal.reason);
      else abort();
      stop(exchange);
    });
  }
  return send(request, current, resolve, reject);
}

// Node's own fetch puts one more promise around undici's.
const fetch = (address, options = undefined) => new Promise((resolve, reject) => { start(address, options, resolve, reject); }).then();

module.exports = { fetch };
