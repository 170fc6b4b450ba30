const net = require('net');
const server = net.createServer({ allowHalfOpen: true }, (s) => {
  let body = '';
  s.on('data', (d) => (body += d)).on('end', () => { console.log('request', body); require('fs').stat(__filename, () => s.end('ok')); });
}).listen(0, '127.0.0.1', () => {
  const c = net.connect(server.address().port, '127.0.0.1');
  c.end('GET', () => console.log('sent'));
  c.on('data', (d) => console.log('response', `${d}`, c.readyState)).on('close', () => server.close());
});
