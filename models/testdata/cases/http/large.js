const http = require('http');
const { play, watch } = require('./scenes');

const count = (name, message, then) => {
  let size = 0;
  watch(name, message).on('data', (data) => { size += data.length; }).on('end', () => {
    console.log(size);
    then?.();
  });
};
play(
  [(request, response) => response.end(Buffer.alloc(100_000)), (at) => http.get(at, (response) => count('in', response))],
  [(request, response) => count('req', request, () => response.end()), (at) => {
    http.request({ ...at, method: 'POST' }, (response) => response.resume()).end(Buffer.alloc(6_000_000));
  }],
);
