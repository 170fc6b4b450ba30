const http = require('http');
const { play, watch } = require('./scenes');

const show = (response) => watch('in', response).on('data', (data) => console.log('data', response.statusCode, `${data}`));
play(
  [(request, response) => { watch('req', request); watch('res', response).end('hi', () => console.log('end callback')); },
    (at) => watch('out', http.get(at, show)).on('socket', (socket) => watch('socket', socket))],
  [(request, response) => {
    watch('req', request).on('data', (data) => {
      console.log('body', `${data}`);
      Promise.resolve().then(() => console.log('job'));
    }).pipe(watch('res', response));
  }, (at) => {
    const request = watch('out', http.request({ ...at, method: 'POST', agent: false }, show));
    request.write('a', () => console.log('wrote a'));
    request.write('b');
    request.end('c');
  }],
  [(request, response) => {
    response.write('a', () => console.log('wrote a'));
    response.write('b');
    setImmediate(() => {
      response.cork();
      response.write('c');
      response.write('d');
      response.uncork();
      response.addTrailers({ sum: 4 });
      setImmediate(() => response.end());
    });
  }, (at) => http.get(at, (response) => show(response).on('end', () => console.log(response.trailers, Object.keys(response.headers))))],
  [(request, response) => watch('res', response).writeHead(304).end('dropped'), (at) => watch('out', http.request({ ...at, method: 'HEAD' }, show)).end()],
  [(request, response) => request.resume().on('end', () => response.end('taken')), (at) => {
    const request = watch('out', http.request({ ...at, method: 'PUT', headers: { expect: '100-continue' } }, show));
    request.on('continue', () => request.end('body'));
  }],
);
