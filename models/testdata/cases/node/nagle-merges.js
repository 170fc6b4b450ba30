const net = require('net');
const server = net.createServer((s) => s.on('data', (d) => { console.log('server got', String(d)); if (String(d) === 'ping') s.write('pong'); }));
server.listen(0, '127.0.0.1', () => {
  const c = net.connect(server.address().port, '127.0.0.1', () => c.write('ping'));
  c.on('data', () => {
    c.write('a'); c.write('b'); c.write('c');
    setTimeout(() => console.log('20 ms'), 20);
    setTimeout(() => { console.log('80 ms'); c.end(); server.close(); }, 80);
  });
});
