// A port made while libuv goes through its async handles gets its first turn in the next poll.
require('fs').stat(__filename, () => {
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => {
    port1.close();
    console.log('message');
  });
  port2.postMessage(null);
  setImmediate(() => console.log('immediate'));
});
