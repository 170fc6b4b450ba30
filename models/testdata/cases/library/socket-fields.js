const net = require('net');

const attempt = (body) => { try { body(); } catch (error) { console.log(error.code, error.message); } };
attempt(() => net.createServer('path'));
attempt(() => net.createServer().listen({}));
attempt(() => net.createServer().listen(true));
attempt(() => net.createServer().listen(-1));
attempt(() => new net.Socket().connect({ port: true }));
attempt(() => new net.Socket({ objectMode: true }));
attempt(() => new net.Socket().setTimeout(-1));
attempt(() => new net.Socket().setTimeout(1, 'soon'));
console.log(['1.2.3.4', '1.2.3', '1.2.3.4.', '01.2.3.4', '::', '::1%lo', '::ffff:1.2.3.4', '1:2:3:4:5:6:7::', '1::2::3', ':1', '1:2:3:4:5:6:7:8', {}].map(net.isIP).join());

const controller = new AbortController();
const server = net.Server((socket) => {
  console.log('accepted', socket.localAddress, socket.localFamily, socket.remoteAddress);
  const extra = net.connect(server.address().port, '127.0.0.1').resume().on('close', () => {
    console.log('extra', extra.remoteAddress, extra.localAddress, extra.bufferSize, extra._handle);
    socket.resume().end();
    controller.abort();
  });
});
server.maxConnections = 1;
server.on('drop', ({ localFamily }) => console.log('dropped', localFamily)).on('close', () => console.log('closed'));
server.listen({ port: 0, host: '127.0.0.1', signal: controller.signal }, () => {
  const client = net.connect(server.address().port, '127.0.0.1').resume();
  client.write('é');
  client.write('abc');
  console.log('written', client.bytesWritten, client.address(), client.remotePort);
});
