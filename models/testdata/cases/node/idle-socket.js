const net = require('net');
const server = net.createServer((c) => {
  c.setTimeout(30);
  c.on('timeout', () => { console.log('socket timeout'); c.end('bye'); });
  c.on('close', () => { console.log('server side closed'); server.close(() => console.log('server closed')); });
}).listen(0, 'localhost', () => {
  const c = net.connect(server.address().port, 'localhost');
  c.setEncoding('utf8');
  c.on('data', (d) => console.log('got', d)).on('close', () => console.log('client closed'));
});
