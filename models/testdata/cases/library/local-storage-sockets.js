const { AsyncLocalStorage } = require('async_hooks');
const net = require('net');
const local = new AsyncLocalStorage();
const seen = {};
const note = (event) => () => { seen[event] = local.getStore(); };
const server = local.run('create', () => net.createServer((socket) => {
  note('connection')();
  socket.on('data', note('server data')).on('close', note('server close'));
  socket.once('data', () => local.run('reply', () => socket.end('pong', note('server finish'))));
}));
local.run('listen', () => server.listen(0, '127.0.0.1', () => local.run('connect', () => {
  const client = net.connect(server.address().port, '127.0.0.1', note('connect'));
  local.run('write', () => client.write('ping', note('written')));
  client.on('data', note('client data')).on('close', note('client close')).on('close', () => server.close());
})));
process.on('exit', () => Object.keys(seen).sort().forEach((event) => console.log(event, seen[event])));
