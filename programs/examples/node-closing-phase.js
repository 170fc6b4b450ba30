// Close callbacks end an iteration, after immediates, and the handle closed last is told first.
// A server's 'close' is no close callback: it is a tick.
const net = require('net');

const server = net.createServer().listen(0, () => {
  for (const name of ['first', 'second']) {
    const { port1 } = new MessageChannel();
    port1.on('close', () => console.log(`closing: ${name} port`));
    port1.close();
  }
  setImmediate(() => console.log('check: immediate'));
  server.close(() => console.log('tick: server closed'));
});
