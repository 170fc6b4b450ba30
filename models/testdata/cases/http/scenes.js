// Runs scenes one after another, each with a server of its own, and prints every event of what a scene watches.
const http = require('http');

const EVENTS = 'socket connect response continue information upgrade timeout abort aborted drain prefinish finish free end error close'.split(' ');

function watch(name, emitter) {
  for (const type of EVENTS) {
    if (type === 'upgrade' || (type === 'connect' && emitter instanceof http.ClientRequest)) continue;
    emitter.on(type, (error) => {
      console.log(name, type, type === 'error' ? error.code ?? error.message : '');
      process.nextTick(() => console.log(' tick after', name, type));
    });
  }
  return emitter;
}

// A scene is a handler, a client that gets the server's address, and the server's options. It lasts until the loop runs dry.
function play(...scenes) {
  const next = () => {
    if (scenes.length === 0) return;
    const [handler, client, options = {}] = scenes.shift();
    console.log('---');
    const server = http.createServer(options, (request, response) => handler(request, response, server));
    server.listen(0, '127.0.0.1', () => {
      const { port } = server.unref().address();
      client({ host: '127.0.0.1', port }, server, `http://127.0.0.1:${port}`);
    });
    server.on('connection', (socket) => socket.unref());
  };
  process.on('beforeExit', () => scenes.length > 0 && setImmediate(next));
  next();
}

module.exports = { play, watch };
