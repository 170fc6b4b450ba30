const net = require('net');
const probe = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = probe.address();
  probe.close(() => attempt(port, 1));
});
function attempt(port, n) {
  const s = net.connect(port, '127.0.0.1');
  s.on('error', (e) => console.log(`attempt ${n}: ${e.code}`));
  s.on('close', () => (n < 3 ? setTimeout(attempt, 10 * n, port, n + 1) : console.log('giving up')));
}
