// What the page's server answers, for fetch and XMLHttpRequest.

function respond(method, address) {
  const [found, type, text] = host.respond(address);
  const length = unescape(encodeURIComponent(text)).length;
  const headers = { __proto__: null, 'content-type': type, 'content-length': `${length}` };
  return {
    status: found ? 200 : 404,
    statusText: found ? 'OK' : 'Not Found',
    body: method === 'HEAD' ? '' : text,
    length,
    header: (name) => headers[`${name}`.toLowerCase()] ?? host.unmodelled(`the ${name} header`),
  };
}

// The cache lets one such request for an address through at a time.
const isCached = (method) => method === 'GET' || method === 'HEAD';

function methodOf(given) {
  const method = `${given}`.toUpperCase();
  return /^(GET|HEAD|POST|PUT|DELETE|OPTIONS)$/.test(method) || given === 'PATCH' ? method : host.unmodelled(`the HTTP method ${given}`);
}

// Chrome rejects some other names and values, and its cache acts on these.
const isPlainHeader = ([name, value]) => /^[\w-]+$/.test(name) && !/^(range|if-.*)$/i.test(name) && /^[ -~]*$/.test(value);

module.exports = { respond, isCached, isPlainHeader, methodOf };
