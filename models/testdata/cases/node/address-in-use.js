const net = require('node:net');
const a = net.createServer();
a.listen(0, () => {
  const b = net.createServer();
  b.once('error', (err) => {
    if (err.code === 'EADDRINUSE') console.log('port busy', err.syscall);
    setTimeout(() => { a.close(); b.listen(err.port, () => { console.log('got it'); b.close(); }); }, 10);
  });
  b.listen(a.address().port);
  console.log('listen called');
});
