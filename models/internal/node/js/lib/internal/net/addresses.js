// The arguments, addresses and errors of the virtual loopback interface.

const { coded, describe } = require('internal/errors');

const ERRNO = { EPIPE: -32, EADDRINUSE: -98, ECONNRESET: -104, ECONNREFUSED: -111, ECANCELED: -125 };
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

const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);

function isIPv6(given) {
  const text = String(given).replace(/%[\da-z.:-]+$/i, '').replace(/(?<=:)[\d.]+$/, (tail) => (isIPv4(tail) ? '0:0' : tail));
  const halves = text.split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  return groups.every((group) => /^[\da-f]{1,4}$/i.test(group)) && (halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8);
}

const isIP = (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

// The address that each client connected to, by the client's own port.
const dialled = new Map();

// Programs ask whether there is a _handle. Anything more stops the model.
function showHandle(type, isOpen) {
  const refuse = () => host.unmodelled(`net.${type.name}._handle`);
  const handle = new Proxy({}, { get: refuse, set: refuse, has: refuse, ownKeys: refuse });
  Object.defineProperty(type.prototype, '_handle', { get() { return isOpen(this) ? handle : null; }, set: refuse, configurable: true });
}

// Takes (options, callback) or (port, host, callback), where any part may be left out.
function parseArguments(args) {
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  const options = typeof args[0] === 'object' && args[0] !== null ? args[0] : { port: args[0], ...(typeof args[1] === 'string' && { host: args[1] }) };
  if (options.path || (typeof args[0] === 'string' && !(Number(args[0]) >= 0))) host.unmodelled('a Unix socket');
  return [options, callback];
}

function checkPort(port, name) {
  if (String(port).trim() !== '' && Number.isInteger(Number(port)) && port >= 0 && port < 65536) return Number(port);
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

module.exports = { addressInUse, checkPort, dialled, familyOf, isIP, isIPv4, isIPv6, lookUp, parseArguments, showHandle, systemError };
