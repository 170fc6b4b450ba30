const net = require('net');
const server = net.createServer((s) => s.once('data', () => { s.resetAndDestroy(); server.close(); })).listen(0, '127.0.0.1', () => {
  const c = net.connect(server.address().port, '127.0.0.1'); c.write('hi');
  c.on('error', (e) => { console.log(e.message); setImmediate(() => console.log('immediate')); }).on('close', (h) => console.log('close', h));
});
