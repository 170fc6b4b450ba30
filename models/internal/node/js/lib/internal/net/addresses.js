// The arguments, addresses and errors of the virtual loopback interface.

const { coded, describe } = require('internal/errors');

const ERRNO = { EPIPE: -32, EADDRINUSE: -98, ECONNRESET: -104, ECONNREFUSED: -111 };
const LITERALS = ['127.0.0.1', '0.0.0.0', '::1', '::'];

const familyOf = (address) => (address.includes(':') ? 'IPv6' : 'IPv4');

function systemError(syscall, code, place) {
  const where = place ? ` ${place.address}:${place.port}` : '';
  return Object.assign(new Error(`${syscall} ${code}${where}`), { errno: ERRNO[code], code, syscall }, place);
}

function addressInUse(address, port) {
  const code = 'EADDRINUSE';
  return Object.assign(new Error(`listen ${code}: address already in use ${address}:${port}`), { code, errno: ERRNO[code], syscall: 'listen', address, port });
}

function checkOptions(options, api, known) {
  const unknown = Object.keys(options).find((key) => options[key] !== undefined && !known.includes(key));
  if (unknown) host.unmodelled(`${api} with ${unknown}`);
}

// Takes (options, callback) or (port, host, callback), where any part may be left out.
function parseArguments(args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const options = typeof args[0] === 'object' && args[0] !== null ? args[0] : { port: args[0], host: typeof args[1] === 'string' ? args[1] : undefined };
  if (typeof args[0] === 'string' && !(Number(args[0]) >= 0)) host.unmodelled('a Unix socket');
  return [options, callback];
}

function checkPort(port, name) {
  if (Number.isInteger(Number(port)) && port >= 0 && port < 65536) return Number(port);
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${describe(port)}.`);
}

// A literal address takes a tick, and a name a trip through the thread pool.
function lookUp(name, callback) {
  if (LITERALS.includes(name)) {
    process.nextTick(callback, name);
    return;
  }
  if (name !== 'localhost') host.unmodelled(`the host ${name}`);
  host.note('The model takes localhost to mean 127.0.0.1 alone.');
  host.submitWork(() => callback('127.0.0.1'), 'dns.lookup', 0, 0);
}

module.exports = { addressInUse, checkOptions, checkPort, familyOf, lookUp, parseArguments, systemError };
