const net = require('net');
const clients = [];
const server = net.createServer((sock) => {
  clients.push(sock);
  console.log('joined:', clients.length);
  if (clients.length === 3) { clients.forEach((c, i) => c.end(`welcome ${i}`)); server.close(); }
});
server.listen(0, '127.0.0.1', () => {
  for (const name of ['ann', 'bob', 'cy']) {
    net.connect(server.address().port, '127.0.0.1').on('data', (d) => console.log(name, d + '')).on('close', () => console.log(name, 'left'));
  }
});
