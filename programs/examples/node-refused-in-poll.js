// A refused connection is often given as the pending phase's example. On Linux it arrives
// in poll, so an immediate set by its handler runs before the socket's close callback.
const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close();
  const client = net.connect(port, '127.0.0.1');
  client.on('error', (error) => {
    console.log(`poll: ${error.code}`);
    setImmediate(() => console.log('check: immediate'));
  });
  client.on('close', () => console.log('closing: socket'));
});
