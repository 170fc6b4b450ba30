const net = require('net');
const server = net.createServer((socket) => {
  console.log('client connected');
  socket.on('end', () => console.log('client disconnected'));
  socket.write('hello\r\n');
  socket.pipe(socket);
});
server.listen(0, () => {
  console.log('server bound');
  const client = net.createConnection({ port: server.address().port }, () => {
    console.log('connected to server!');
    client.write('world!\r\n');
  });
  client.on('data', (data) => { console.log(JSON.stringify(data.toString())); client.end(); });
  client.on('end', () => { console.log('disconnected from server'); server.close(); });
});
