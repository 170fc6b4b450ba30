const { AsyncLocalStorage } = require('async_hooks');
const http = require('http');
const local = new AsyncLocalStorage();
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const seen = {};
const note = (event) => { seen[event] = local.getStore(); };
const server = http.createServer((request, response) => {
  note(`handler ${request.url}`);
  local.run(`serving ${request.url}`, () => response.on('finish', () => note(`finish ${request.url}`)).end('ok'));
});
const get = (name, next) => local.run(name, () => http.get({ host: '127.0.0.1', port: server.address().port, path: `/${name}`, agent }, (response) => {
  note(`response ${name}`);
  response.resume().on('end', () => { note(`end ${name}`); next?.(); });
}));
local.run('listen', () => server.listen(0, '127.0.0.1', () => {
  get('first');
  get('queued', () => setImmediate(get, 'reused', () => { agent.destroy(); server.close(); }));
}));
process.on('exit', () => Object.keys(seen).sort().forEach((event) => console.log(event, seen[event])));
