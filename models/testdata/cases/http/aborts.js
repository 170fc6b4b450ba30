const http = require('http');
const { play, watch } = require('./scenes');

function both(request, response) {
  request.socket.ref();
  return [watch('req', request), watch('res', response)];
}

let out;
play(
  [() => {}, (at) => watch('out', http.get(at)).destroy()],
  [() => {}, (at) => watch('out', http.get({ ...at, signal: AbortSignal.abort() }))],
  [(request, response) => { both(request, response); out.abort(); }, (at) => { out = watch('out', http.get(at)); }],
  [(request, response) => both(request, response)[1].write('a'), (at) => watch('out', http.get(at, (response) => watch('in', response).destroy()))],
  [(request, response) => both(request, response)[1].destroy(), (at) => watch('out', http.get(at))],
  [(request, response) => both(request, response)[1].write('a', () => setImmediate(() => setImmediate(() => request.socket.resetAndDestroy()))), (at) => watch('out', http.get(at, (response) => watch('in', response).resume()))],
  [(request, response) => both(request, response)[1].end('a').write('b', (error) => console.log(error.code)), (at) => http.get(at, (response) => response.resume())],
  [() => {}, (at, server) => server.close(() => watch('out', http.get(at)))],
);
