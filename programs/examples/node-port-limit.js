// A message port does have a limit: after 1,000 messages in one turn it lets the loop go on.
const { port1, port2 } = new MessageChannel();
let received = 0;
port2.on('message', () => {
  if (++received < 1010) port1.postMessage('again');
  else port2.close();
});
port1.postMessage('start');
setImmediate(() => console.log(`the immediate ran after ${received} messages`));
