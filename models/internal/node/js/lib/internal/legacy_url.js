// url.parse and url.format, for paths and plain web addresses.

const { validateString } = require('internal/errors');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const SYNTAX = /^(?:(https?:|wss?:|ftp:)\/\/(?:([^/?#\s]*)@)?([\w.+-]{1,63}|\[[\da-f:]+\])(?::(\d*))?(?=[/?#]|$)|(?![a-z\d.+-]+:|\/\/))([^?#]*)(\?[^#]*)?(#.*)?$/i;

const percent = (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`;
let hasWarned = false;

function Url() {
  for (const field of FIELDS) this[field] = null;
}

function format(url) {
  if (typeof url === 'string') return parse(url).href;
  if (url?.[Symbol.toStringTag] === 'URL' && arguments.length === 1) return url.href;
  const { protocol, slashes, auth, host: authority, hostname, port, query, hash } = url ?? {};
  if (Object(url) !== url || arguments.length > 1 || (protocol ? !/^(https?|wss?|ftp):?$/.test(protocol) : slashes || authority || hostname)) host.unmodelled('url.format of this value');
  const place = authority || (hostname ? `${/^[^[].*:|^:/.test(hostname) ? `[${hostname}]` : hostname}${port ? `:${port}` : ''}` : '');
  const user = auth && place ? `${encodeURIComponent(auth).replaceAll('%3A', ':')}@` : '';
  const search = (url.search || (Object(query) === query ? require('querystring').stringify(query) : '')).replaceAll('#', '%23');
  const pathname = (url.pathname || '').replace(/[#?]/g, percent);
  const after = (mark, text) => (text && text[0] !== mark ? mark + text : text || '');
  const start = protocol ? protocol.replace(/:?$/, ':') : '';
  return `${slashes || place ? `${start}//${user}${place}${after('/', pathname)}` : start + pathname}${after('?', search)}${after('#', hash)}`;
}

function parse(given, parsesQuery = false) {
  if (given instanceof Url) return given;
  validateString(given, 'url');
  if (!hasWarned && host.has('urlParseWarns') && !host.callerFile().includes('/node_modules/')) {
    hasWarned = true;
    process.emitWarning("`url.parse()` behavior is not standardized and prone to errors that have security implications. Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.", 'DeprecationWarning', 'DEP0169');
  }
  const text = given.trim();
  const match = /^[ -[\]-~]*$/.test(text) && SYNTAX.exec(text);
  if (!match) host.unmodelled(`url.parse of ${given}`);
  const [, protocol, auth, name, port, ...rest] = match;
  // Node leaves a plain path as it is.
  const isPlain = /^\/[^#\s]*$/.test(text) && !/^[^?]*@/.test(text);
  const [pathname, search, hash] = rest.map((part) => (isPlain ? part : part?.replace(/[ "'<>^`{|}]/g, percent)) || null);
  const url = Object.assign(new Url(), { hash, search, pathname: pathname ?? (name ? '/' : null) });
  if (name) {
    const authority = name.toLowerCase() + (port ? `:${port}` : '');
    Object.assign(url, { protocol: protocol.toLowerCase(), slashes: true, auth: auth === undefined ? null : decodeURIComponent(auth), host: authority, port: port || null, hostname: name.toLowerCase().replace(/[[\]]/g, '') });
  }
  url.query = parsesQuery ? require('querystring').parse(search?.slice(1)) : search?.slice(1) ?? null;
  url.path = `${url.pathname ?? ''}${search ?? ''}` || null;
  url.href = format(url);
  return url;
}

Url.prototype.format = function () { return format(this); };

module.exports = { Url, format, parse };
