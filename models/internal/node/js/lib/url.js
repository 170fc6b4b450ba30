// URL for file: and plain web addresses. Anything that needs the full parser is unmodelled.

const { coded, invalidArgType, validateString } = require('internal/errors');
const path = require('path');

const defaultPorts = { 'file:': '', 'http:': '80', 'https:': '443', 'ws:': '80', 'wss:': '443' };
const syntax = /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const plainHost = /^(\[::1?\]|(?:[a-z\d_-]+\.)*[a-z_][a-z\d_-]*|(?:(?:1?[1-9]?\d|10\d|2[0-4]\d|25[0-5])\.){3}(?:1?[1-9]?\d|10\d|2[0-4]\d|25[0-5]))(?::(\d{0,5}))?$/;

const UNSAFE_IN_USER = /[^!-~]|["<>`{}/:;=@[\]^|]/gu;

const percentEncode = (text, unsafe) => text.replace(unsafe, (c) => (c < '\x7f' ? `%${c.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}` : encodeURIComponent(c)));
const invalidUrl = (input) => Object.assign(coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });

function withoutDots(pathname) {
  const kept = [];
  pathname.split('/').slice(1).forEach((name, i, names) => {
    if (name === '..') kept.pop();
    if (name !== '.' && name !== '..') kept.push(name);
    else if (i === names.length - 1) kept.push('');
  });
  return `/${kept.join('/')}`;
}

function parse(input, base) {
  const [, scheme, authority, given, search, hash = ''] = syntax.exec(input.trim());
  if (!scheme && !base) throw invalidUrl(input);
  const protocol = scheme?.toLowerCase() ?? base.protocol;
  const [, user = '', secret = '', place] = /^(?:([^:]*)(?::(.*))?@)?(.*)$/.exec(authority ?? '');
  const address = authority === undefined ? null : plainHost.exec(place.toLowerCase());
  const hostless = protocol === 'file:' ? !authority : authority === undefined;
  const tricky = /[\t\n\r]|^[^?#]*\\/.test(input) || /[\^|]|%2e/i.test(given) || (scheme && authority === undefined) || address?.[2] > 65535;
  if (tricky || !(protocol in defaultPorts) || !(hostless || (address && protocol !== 'file:'))) host.unmodelled(`parsing the URL ${input}`);
  const relative = authority === undefined;
  const port = address?.[2] ? String(Number(address[2])) : '';
  let pathname = given;
  if (relative && !given.startsWith('/')) pathname = given ? base.pathname.replace(/[^/]*$/, '') + given : base.pathname;
  return {
    protocol,
    username: relative ? base.username : percentEncode(user, UNSAFE_IN_USER),
    password: relative ? base.password : percentEncode(secret, UNSAFE_IN_USER),
    hostname: relative ? base.hostname : address?.[1] ?? '',
    port: relative ? base.port : (port !== defaultPorts[protocol] && port) || '',
    pathname: withoutDots(percentEncode(pathname, /[^!-~]|["<>`{}]/gu)),
    search: percentEncode(search ?? (relative && !given ? base.search : ''), /[^!-~]|["'<>]/gu),
    hash: percentEncode(hash, /[^!-~]|["<>`]/gu),
  };
}

class URL {
  #parts;
  #params;

  constructor(input, base) {
    this.#parts = parse(`${input}`, base === undefined ? undefined : parse(`${base}`));
  }

  static canParse(input, base) {
    try {
      return Boolean(new URL(input, base));
    } catch {
      return false;
    }
  }

  static {
    const hostOf = ({ hostname, port }) => hostname + (port && `:${port}`);
    const userOf = ({ username, password }) => (username || password ? `${username}${password && `:${password}`}@` : '');
    // Each gives a part as it stands in an address, or undefined for a value that needs the full parser.
    const marked = (mark, unsafe) => (text) => text && mark + percentEncode(text.replace(new RegExp(`^\\${mark}`), ''), unsafe);
    const writers = {
      search: marked('?', /#/g),
      hash: marked('#', /(?!)/g),
      pathname: (text) => percentEncode(text.replace(/^\/?/, '/'), /[?#]/g),
      port: (text) => (/^\d*$/.test(text) ? text : undefined),
      hostname: (text) => (/^[\w.-]+$/.test(text) ? text : undefined),
    };
    const readers = {
      href: (parts) => `${parts.protocol}//${userOf(parts)}${hostOf(parts)}${parts.pathname}${parts.search}${parts.hash}`,
      origin: (parts) => (parts.protocol === 'file:' ? 'null' : `${parts.protocol}//${hostOf(parts)}`),
      host: hostOf,
      search: ({ search }) => (search === '?' ? '' : search),
      hash: ({ hash }) => (hash === '#' ? '' : hash),
    };
    for (const key of ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', ...Object.keys(readers)]) {
      Object.defineProperty(this.prototype, key, {
        get() { return readers[key]?.(this.#parts) ?? this.#parts[key] ?? ''; },
        set(value) {
          const written = / $/.test(value) || (key === 'search' && this.#params) ? undefined : writers[key]?.(`${value}`);
          if (written === undefined) host.unmodelled(`setting url.${key}`);
          this.#parts = parse(readers.href({ ...this.#parts, [key]: written }));
        },
      });
    }
  }

  get searchParams() {
    return (this.#params ??= require('internal/search_params').paramsOf(this.search, (query) => { this.#parts.search = query && `?${query}`; }));
  }

  get [Symbol.toStringTag]() { return 'URL'; }
  toString() { return this.href; }
  toJSON() { return this.href; }
  [Symbol.for('nodejs.util.inspect.custom')]() { return host.unmodelled('printing a URL'); }
}

function fileURLToPath(value) {
  const url = typeof value === 'string' ? new URL(value) : value;
  if (!(url instanceof URL)) throw invalidArgType('path', 'of type string or an instance of URL', value);
  if (url.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (/%2f/i.test(url.pathname)) throw coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  return decodeURIComponent(url.pathname);
}

function pathToFileURL(file) {
  validateString(file, 'path');
  const absolute = path.resolve(file).replace(/[^/]$/, file.endsWith('/') ? '$&/' : '$&');
  return new URL(`file://${percentEncode(absolute, /[%?#\\\t\n\r ^|]/g)}`);
}

function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = { __proto__: null, ...url, protocol, hostname: hostname?.replace(/^\[(.*)\]$/, '$1'), hash, search, pathname, path: `${pathname || ''}${search || ''}`, href };
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

module.exports = { URL, fileURLToPath, pathToFileURL, urlToHttpOptions };
host.lazy(module.exports, 'URLSearchParams', () => require('internal/search_params').URLSearchParams, true);
for (const name of ['Url', 'format', 'parse']) host.lazy(module.exports, name, () => require('internal/legacy_url')[name], true);
