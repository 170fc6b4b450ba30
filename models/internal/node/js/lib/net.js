// TCP servers and clients on a virtual loopback interface.

const { validateBoolean } = require('internal/errors');
const { isIP, isIPv4, isIPv6, parseArguments } = require('internal/net/addresses');
const { Server } = require('internal/net/server');

function connect(...args) {
  const [options] = parseArguments(args);
  const socket = new (require('internal/net/socket').Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

// With one address for each name, this setting changes nothing else.
let selectsFamily = host.has('selectsFamily');

Object.assign(exports, {
  Server, connect, createConnection: connect, createServer: (options, listener) => new Server(options, listener), isIP, isIPv4, isIPv6,
  getDefaultAutoSelectFamily: () => selectsFamily,
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    selectsFamily = value;
  },
});
for (const name of ['Socket', 'Stream']) host.lazy(exports, name, () => require('internal/net/socket').Socket, true);
