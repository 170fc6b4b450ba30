const facts = host.describeProcess();
const { apply } = Reflect;

let exitCode;

// It inherits from EventEmitter when the program first treats the process as one.
host.processPrototype = { [Symbol.toStringTag]: 'process' };

const process = Object.setPrototypeOf({
  version: `v${facts.version}`,
  argv: ['node', facts.main, ...facts.args],
  platform: facts.platform,
  execArgv: facts.flags,
  arch: facts.arch,
  _exiting: false,
  domain: null,
  cwd: () => facts.directory,
  uptime: () => host.elapsed() / 1000,

  get exitCode() { return exitCode; },
  set exitCode(code) { exitCode = code === undefined || Number.isInteger(code) ? code : require('internal/lifecycle').checkExitCode(code); },

  nextTick(callback, ...args) {
    if (typeof callback !== 'function') require('internal/errors').validateFunction(callback, 'callback');
    if (!process._exiting) host.nextTick(args.length ? () => apply(callback, undefined, args) : callback);
  },

  exit(...args) { require('internal/lifecycle').exitNow(args); },
  emitWarning(...args) { require('internal/warnings').emitWarning(...args); },
  setUncaughtExceptionCaptureCallback(callback) { require('internal/lifecycle').captureUncaught(callback); },
  hasUncaughtExceptionCaptureCallback: () => require('internal/lifecycle').state.capture !== null,

  hrtime(earlier = [0, 0]) {
    if (!Array.isArray(earlier)) throw require('internal/errors').invalidArgType('time', 'an instance of Array', earlier);
    if (earlier.length !== 2) throw require('internal/errors').outOfRange('time', 2, earlier.length);
    const nanoseconds = Math.round(host.elapsed() * 1e6) - earlier[0] * 1e9 - earlier[1];
    return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
  },
}, host.processPrototype);
process.hrtime.bigint = () => BigInt(Math.round(host.elapsed() * 1e6));

const EMITTER = 'on once off emit addListener removeListener removeAllListeners prependListener prependOnceListener listeners rawListeners listenerCount eventNames setMaxListeners getMaxListeners';
for (const name of EMITTER.split(' ')) host.lazy(process, name, () => require('internal/process_events')[name]);

host.lazy(process, 'env', () => new Proxy(Object.fromEntries(facts.environment().map((pair) => pair.split(/=(.*)/s, 2))), {
  set: (variables, name, value) => Reflect.set(variables, name, `${value}`),
}), true);
host.lazy(process, 'pid', () => {
  const STAND_IN = 482_113;
  host.standIn(`${STAND_IN}`);
  return STAND_IN;
}, true);
function openOutput(fd) {
  host.firstUse('net');
  return require('internal/stdio')(fd);
}
host.lazy(process, 'stdout', () => openOutput(1), true);
host.lazy(process, 'stderr', () => openOutput(2), true);
const refuseFlags = () => host.unmodelled('process.allowedNodeEnvironmentFlags');
host.lazy(process, 'allowedNodeEnvironmentFlags', () => new Proxy({}, {
  get: (_, key) => (key === 'has' ? (flag) => (flag === '--use-env-proxy' ? host.has('envProxyFlag') : refuseFlags()) : refuseFlags()),
}), true);
host.lazy(process, 'release', () => host.complete({ name: 'node' }, 'process.release'), true);
// HTTP clients ask this set whether Node can use a proxy by itself. The model knows no other flag.
host.lazy(process, 'allowedNodeEnvironmentFlags', () => new Proxy({}, {
  get: (_, key) => (key === 'has' ? (flag) => (flag === '--use-env-proxy' ? host.has('proxyFlag') : host.unmodelled(`asking for the flag ${flag}`)) : host.unmodelled('process.allowedNodeEnvironmentFlags')),
}), true);
host.lazy(process, 'versions', () => require('internal/versions'), true);

const flags = facts.flags.map((flag) => flag.replaceAll('_', '-'));
if (flags.includes('--no-deprecation')) process.noDeprecation = true;
if (flags.includes('--throw-deprecation')) process.throwDeprecation = true;
if (flags.includes('--expose-gc')) globalThis.gc = function gc() { host.unmodelled('gc'); };

module.exports = process;
Object.defineProperty(process, Symbol.for('nodejs.util.inspect.custom'), { get: () => host.unmodelled('printing process') });
host.facts = facts;
