const net = require('net');
const server = net.createServer((s) => { s.destroy(); server.close(); });
server.listen(0, '127.0.0.1', () => {
  const c = net.connect({ port: server.address().port, host: '127.0.0.1', allowHalfOpen: true });
  const t = setInterval(() => c.write('x', (e) => console.log('write', e ? e.code : 'ok')), 15);
  c.on('end', () => console.log('end')).on('error', (e) => console.log('error', e.code)).on('close', (had) => { console.log('close', had); clearInterval(t); });
  c.resume();
});
