// One byte to a server in the same process, and back.
function chain(more) {
  const net = require('net');
  const server = net.createServer((peer) => peer.on('data', (byte) => peer.write(byte)));
  server.listen(0, '127.0.0.1', () => {
    const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write('x'));
    socket.on('data', () => (more() ? socket.write('x') : socket.end()));
    socket.on('close', () => server.close());
  });
}
