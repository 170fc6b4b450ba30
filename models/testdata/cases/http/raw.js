const http = require('http');
const { play, watch } = require('./scenes');

const net = require('net');
const raw = (text) => (at) => watch('raw', net.connect(at)).on('data', (data) => console.log(JSON.stringify(`${data}`.replace(/Date: .*/g, '')))).end(text);
const log = (request, response) => {
  console.log(request.method, request.url, request.httpVersion, request.headers);
  process.nextTick(() => console.log('tick', request.url));
  watch(request.url, response).end(request.url);
};
play(
  [log, raw('GET /a HTTP/1.1\r\nHost: x\r\n\r\nPOST /b HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\n\r\nxGET /c HTTP/1.1\r\nHost: x\r\nHost: y\r\nA: 1\r\na: 2\r\n\r\n')],
  [log, raw('GET / HTTP/1.0\r\n\r\n')],
  [log, raw('GET / HTTP/1.1\r\n\r\n')],
  [log, raw('nonsense\r\n')],
  [log, raw(`GET / HTTP/1.1\r\nA: ${'x'.repeat(200)}\r\n\r\n`), { maxHeaderSize: 100 }],
  [log, (at, server) => {
    server.on('clientError', (error, socket) => socket.end(`${error.code} ${error.message}`));
    raw('GET / HTTP/1.1\r\nA')(at);
  }],
  [log, (at, server) => {
    server.on('upgrade', (request, socket, head) => socket.end(`HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nfirst ${head.length}`));
    watch('out', http.get({ ...at, headers: { connection: 'upgrade', upgrade: 'x' } })).on('upgrade', (response, socket, head) => {
      console.log(response.statusCode, `${head}`);
      watch('socket', socket).resume();
    });
  }],
);
