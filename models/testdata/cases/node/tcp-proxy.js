const net = require('net');
const backend = net.createServer((s) => s.once('data', (d) => s.end(`echo:${d}`))).listen(0, '127.0.0.1', () => {
  const proxy = net.createServer((s) => { const up = net.connect(backend.address().port, '127.0.0.1'); s.pipe(up).pipe(s); up.on('close', () => console.log('upstream closed')); }).listen(0, '127.0.0.1', () => {
    const c = net.connect(proxy.address().port, '127.0.0.1', () => c.write('hi'));
    c.on('data', (d) => console.log(`${d}`)).on('close', () => { console.log('client closed'); proxy.close(); backend.close(); });
  });
});
