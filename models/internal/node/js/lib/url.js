// URL for file: and plain web addresses. Anything that needs the full parser is unmodelled.

const { coded, invalidArgType, validateString } = require('internal/errors');
const path = require('path');

const defaultPorts = { 'file:': '', 'http:': '80', 'https:': '443', 'ws:': '80', 'wss:': '443' };
const syntax = /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const plainHost = /^((?:[a-z\d_-]+\.)*[a-z_][a-z\d_-]*|(?:(?:1?[1-9]?\d|10\d|2[0-4]\d|25[0-5])\.){3}(?:1?[1-9]?\d|10\d|2[0-4]\d|25[0-5]))(?::(\d{0,5}))?$/;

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
  const address = authority === undefined ? null : plainHost.exec(authority.toLowerCase());
  const hostless = protocol === 'file:' ? !authority : authority === undefined;
  const tricky = /[\\\t\n\r^|]|%2e/i.test(input) || (scheme && authority === undefined) || address?.[2] > 65535;
  if (tricky || !(protocol in defaultPorts) || !(hostless || (address && protocol !== 'file:'))) host.unmodelled(`parsing the URL ${input}`);
  const relative = authority === undefined;
  const port = address?.[2] ? String(Number(address[2])) : '';
  let pathname = given;
  if (relative && !given.startsWith('/')) pathname = given ? base.pathname.replace(/[^/]*$/, '') + given : base.pathname;
  return {
    protocol,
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
    const readers = {
      href: (parts) => `${parts.protocol}//${hostOf(parts)}${parts.pathname}${parts.search}${parts.hash}`,
      origin: (parts) => (parts.protocol === 'file:' ? 'null' : `${parts.protocol}//${hostOf(parts)}`),
      host: hostOf,
      search: ({ search }) => (search === '?' ? '' : search),
      hash: ({ hash }) => (hash === '#' ? '' : hash),
    };
    for (const key of ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', ...Object.keys(readers)]) {
      Object.defineProperty(this.prototype, key, {
        get() { return readers[key]?.(this.#parts) ?? this.#parts[key] ?? ''; },
        set() { host.unmodelled(`setting url.${key}`); },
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

module.exports = { URL, fileURLToPath, pathToFileURL };
host.lazy(module.exports, 'URLSearchParams', () => require('internal/search_params').URLSearchParams, true);
for (const name of ['Url', 'parse']) host.lazy(module.exports, name, () => require('internal/legacy_url')[name], true);
