// The pending phase runs I/O callbacks that libuv has put off. A socket's shutdown is one:
// since libuv 1.44.2 (Node 18) it runs straight after poll, and before that in the next iteration.
const net = require('net');

const server = net.createServer((peer) => peer.resume());
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('poll: connected');
    setImmediate(() => console.log('check: immediate'));
    client.end(() => console.log('pending: shut down'));
  });
  client.on('close', () => server.close());
});
