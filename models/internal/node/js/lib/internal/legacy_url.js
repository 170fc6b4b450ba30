// url.parse, for a path or a plain web address with nothing to escape.

const FIELDS = ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search', 'query', 'pathname', 'path', 'href'];
const PLAIN = /^(?:((?:http|ws)s?:)\/\/([a-z\d.-]{1,63})(?::([1-9]\d{0,3}|[1-6]\d{4}))?|(?=\/(?!\/)))(\/[\w\-.~!$&()*+,;=:@%/]*)?(\?[\w\-.~!$&()*+,;=:@%/?[\]]*)?(#[\w\-./]*)?$/;

let warned = false;

function Url() {
  for (const field of FIELDS) this[field] = null;
}

function parse(text, parsesQuery) {
  const found = (typeof text === 'string' && PLAIN.exec(text)) || host.unmodelled(`url.parse of ${text}`);
  const [, protocol = null, hostname = null, port = null, pathname = '/', search = null, hash = null] = found;
  if (!warned && host.has('urlParseWarns') && !host.callerFile().includes('node_modules')) {
    warned = true;
    process.emitWarning('`url.parse()` is deprecated.', 'DeprecationWarning', 'DEP0169');
  }
  const authority = port ? `${hostname}:${port}` : hostname;
  const query = parsesQuery ? require('querystring').parse(search?.slice(1)) : search && search.slice(1);
  const path = pathname + (search ?? '');
  const href = (protocol ? `${protocol}//${authority}` : '') + path + (hash ?? '');
  return Object.assign(new Url(), { protocol, slashes: protocol && true, host: authority, port, hostname, hash, search, query, pathname, path, href });
}

module.exports = { Url, parse };
