const http = require('http');
const { play, watch } = require('./scenes');

const echo = (request, response) => response.end(request.url);
const get = (at, agent, path, then) => watch(path, http.get({ ...at, agent, path }, (response) => response.resume().on('end', () => {
  console.log(path, 'reused', response.req.reusedSocket, response.headers.connection, Object.values(agent.freeSockets).flat().length);
  then?.();
})));
play(
  [echo, (at) => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    for (const path of ['/a', '/b', '/c']) get(at, agent, path);
  }],
  [echo, (at) => {
    const agent = new http.Agent({ maxSockets: 1 });
    get(at, agent, '/a');
    get(at, agent, '/b').destroy();
    get(at, agent, '/c');
  }],
  [echo, (at) => get(at, http.globalAgent, '/a', () => get(at, http.globalAgent, '/b', () => setImmediate(get, at, http.globalAgent, '/c')))],
  [(request, response, server) => {
    server.maxRequestsPerSocket = 1;
    echo(request, response);
  }, (at) => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    for (const path of ['/a', '/b', '/c']) get(at, agent, path);
  }],
  [echo, (at, server) => {
    const agent = new http.Agent({ keepAlive: true });
    get(at, agent, '/a', () => setImmediate(() => {
      server.closeIdleConnections();
      get(at, agent, '/b');
    }));
  }],
);
