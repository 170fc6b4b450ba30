const facts = host.describeProcess();
const { apply } = Reflect;

const process = Object.setPrototypeOf({
  version: `v${facts.version}`,
  argv: ['node', facts.main, ...facts.args],
  platform: facts.platform,
  exitCode: undefined,
  _exiting: false,
  cwd: () => facts.directory,
  uptime: () => host.elapsed() / 1000,

  nextTick(callback, ...args) {
    if (typeof callback !== 'function') require('internal/errors').validateFunction(callback, 'callback');
    if (!process._exiting) host.nextTick(args.length ? () => apply(callback, undefined, args) : callback);
  },

  exit(...args) { require('internal/lifecycle').exitNow(args); },

  emitWarning(warning, type = 'Warning', code = undefined) {
    const options = typeof type === 'object' ? type : { type, code };
    if (typeof warning === 'string') warning = Object.assign(new Error(warning), { name: options.type ?? 'Warning' }, options.code && { code: options.code });
    process.nextTick(() => {
      host.complain(`${warning.name}: ${warning.message}\n`);
      require('internal/lifecycle').emit('warning', warning);
    });
  },

  hrtime(earlier = [0, 0]) {
    const nanoseconds = Math.round(host.elapsed() * 1e6) - earlier[0] * 1e9 - earlier[1];
    return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
  },
}, { [Symbol.toStringTag]: 'process' });
process.hrtime.bigint = () => BigInt(Math.round(host.elapsed() * 1e6));

// The process becomes an emitter when the program first treats it as one.
const EMITTER = 'on once off emit addListener removeListener removeAllListeners prependListener prependOnceListener listeners rawListeners listenerCount eventNames setMaxListeners getMaxListeners';
for (const name of EMITTER.split(' ')) {
  host.lazy(process, name, () => {
    const EventEmitter = require('events');
    if (!process._events) EventEmitter.call(process);
    return EventEmitter.prototype[name];
  });
}

host.lazy(process, 'env', () => new Proxy(Object.fromEntries(facts.environment().map((pair) => pair.split(/=(.*)/s, 2))), {
  set: (variables, name, value) => Reflect.set(variables, name, `${value}`),
}), true);
host.lazy(process, 'pid', () => {
  const STAND_IN = 482_113;
  host.standIn(`${STAND_IN}`);
  return STAND_IN;
}, true);
host.lazy(process, 'stdout', () => require('internal/stdio')(1), true);
host.lazy(process, 'stderr', () => require('internal/stdio')(2), true);
host.lazy(process, 'versions', () => host.complete({ node: facts.version }, 'process.versions'), true);

module.exports = process;
Object.defineProperty(process, Symbol.for('nodejs.util.inspect.custom'), { get: () => host.unmodelled('printing process') });
host.facts = facts;
