const http = require('http');
const { play, watch } = require('./scenes');

const net = require('net');
play(
  [() => {}, (at) => watch('out', http.get({ ...at, timeout: 80 })).on('timeout', function () { this.destroy(); })],
  [(request, response) => watch('res', response).setTimeout(40, () => response.end('late')), (at) => http.get(at, (response) => watch('in', response).resume())],
  [() => {}, (at, server) => {
    server.timeout = 80;
    watch('out', http.get(at));
  }],
  [() => {}, (at) => watch('raw', net.connect(at)).on('data', (data) => console.log(JSON.stringify(`${data}`))).write('GET / HTTP/1.1\r\n'),
    { requestTimeout: 100, connectionsCheckingInterval: 150 }],
);
