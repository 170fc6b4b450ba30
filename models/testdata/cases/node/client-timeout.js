const net = require('net');
const server = net.createServer((s) => s.resume()).listen(0, () => {
  const c = net.connect({ port: server.address().port, timeout: 30 });
  c.on('lookup', (e, a) => console.log('lookup', a)).on('connect', () => console.log(c.connecting, c.pending));
  c.on('timeout', () => { console.log('timeout', c.destroyed); c.destroy(new Error('too slow')); server.close(); }).on('error', (e) => console.log(e.message));
  console.log(c.connecting, c.readyState);
});
