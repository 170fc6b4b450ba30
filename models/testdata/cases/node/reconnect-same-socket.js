const net = require('net');
let n = 0;
const server = net.createServer((s) => s.end(`visit ${++n}`)).listen(0, '127.0.0.1', () => {
  const c = new net.Socket(); const go = () => c.connect(server.address().port, '127.0.0.1');
  c.on('connect', () => console.log('connect')).on('data', (d) => console.log(`${d}`));
  c.on('close', () => (n < 2 ? setTimeout(go, 5) : server.close())); go();
});
