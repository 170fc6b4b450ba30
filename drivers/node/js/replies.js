// Sends each request for a declared path to evbench's own server, whatever host it names.
const settings = require('./settings');
const { wrap } = require('./wrap');

const MOST_LATENESS = 8;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// declarationOf prefers one that matches the query too.
function declarationOf(target) {
  const [path] = target.split('?');
  const wanted = [target, decoded(path) + target.slice(path.length), path, decoded(path)].find((each) => settings.urls.includes(each));
  return settings.urls.indexOf(wanted);
}

function targetOf(address) {
  try {
    const { pathname, search } = new URL(address, 'http://localhost');
    return pathname + search;
  } catch {
    return '';
  }
}

function redirect(port) {
  wrap(global, 'fetch', (real) => function (address, ...rest) {
    const isRequest = typeof address === 'object' && address !== null && typeof address.url === 'string';
    const target = targetOf(isRequest ? address.url : address);
    const local = `http://127.0.0.1:${port}${target}`;
    return Reflect.apply(real, this, [declarationOf(target) < 0 ? address : isRequest ? new Request(local, address) : local, ...rest]);
  });
  if (!settings.mentions.http) return;
  const { Agent } = require('http');
  wrap(Agent.prototype, 'addRequest', (real) => function (request, options, ...rest) {
    const isDeclared = this.protocol === 'http:' && declarationOf(String(request.path)) >= 0;
    return Reflect.apply(real, this, [request, isDeclared ? { ...options, host: '127.0.0.1', port } : options, ...rest]);
  });
}

// serve plays that server for a saved script, and delays replies as it does in a steered trial.
function serve(replies) {
  const server = require('http').createServer((request, response) => {
    const reply = replies[declarationOf(request.url)];
    request.resume();
    response.sendDate = false;
    if (!reply) return response.writeHead(404).end();
    if (response.shouldKeepAlive) response.removeHeader('Connection');
    const answer = () => response.writeHead(200, { 'Content-Length': Buffer.byteLength(reply.body), 'Content-Type': reply.type }).end(reply.body);
    return setTimeout(answer, reply.takes + (Math.random() < 0.5 ? 0 : Math.random() * MOST_LATENESS)).unref();
  });
  return new Promise((resolve) => { server.listen(0, '127.0.0.1', () => resolve(server.address().port)).unref(); });
}

module.exports = { redirect, serve };
