// Node's globals. Whatever a short program does not need is loaded on first use.

const process = require('process');
const timers = require('timers');
const modules = require('internal/modules');
const { completeWhenMissed, mayMissAGlobal } = require('internal/incomplete');

const define = (name, value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });

Object.assign(globalThis, { global: globalThis, ...timers.globals });
define('process', process);
define('console', require('internal/console'));
define('__evbench_import', (specifier) => require('internal/import')(specifier, host.callerFile()));
host.lazy(console, 'table', () => require('internal/table'), true);
// Only a debugger would see the task. V8 has had it since Node 19, as it has the global crypto.
if (host.has('globalCrypto')) console.createTask = function createTask() { return { run: (work) => work() }; };
for (const name of ['stdout', 'stderr']) host.lazy(console, `_${name}`, () => process[name]);
if (host.has('navigator')) host.lazy(globalThis, 'navigator', () => host.complete({ userAgent: `Node.js/${parseInt(host.facts.version, 10)}` }, 'navigator'), true);
if (host.has('globalCrypto')) host.lazy(globalThis, 'crypto', () => require('crypto').webcrypto, true);
if (host.has('getBuiltinModule')) {
  process.getBuiltinModule = function getBuiltinModule(specifier) {
    const name = modules.builtinName(specifier);
    return name && modules.requireBuiltin(name);
  };
}
host.lazy(globalThis, 'Buffer', () => require('buffer').Buffer);
for (const name of ['URL', 'URLSearchParams']) host.lazy(globalThis, name, () => require('url')[name]);

if (host.has('queueMicrotask')) {
  globalThis.queueMicrotask = function queueMicrotask(callback) {
    if (typeof callback !== 'function') require('internal/errors').validateFunction(callback, 'callback');
    host.queueMicrotask(callback);
  };
}

if (host.has('modernGlobals')) {
  host.lazy(globalThis, 'performance', () => {
    host.firstUse('performance');
    return require('perf_hooks').performance;
  });
  for (const name of ['Event', 'CustomEvent', 'EventTarget', 'AbortController', 'AbortSignal', 'DOMException', 'structuredClone', 'TextEncoder', 'TextDecoder', 'atob', 'btoa', 'MessageChannel', 'MessagePort']) {
    host.lazy(globalThis, name, () => {
      host.unmeasured();
      host.firstUse(name);
      return require('internal/web')[name];
    });
  }
}

if (host.has('modernHttp')) {
  const fetchPart = (file) => {
    host.unmeasured();
    host.firstUse('fetch');
    return require(`internal/fetch/${file}`);
  };
  globalThis.fetch = function fetch(address, options = undefined) { return fetchPart('fetch').fetch(address, options); };
  for (const name of ['Headers', 'Request', 'Response']) host.lazy(globalThis, name, () => fetchPart(name.toLowerCase())[name]);
  host.lazy(globalThis, 'ReadableStream', () => require('internal/fetch/stream').ReadableStream);
}

completeWhenMissed(process, 'process');
completeWhenMissed(console, 'console');
completeWhenMissed(timers, 'timers');
completeWhenMissed(timers.Timeout.prototype, 'Timeout.prototype');
completeWhenMissed(timers.Immediate.prototype, 'Immediate.prototype');
completeWhenMissed(modules.Module.prototype, 'module.prototype');
host.complete = (owner, key) => require('internal/names').complete(owner, key);
host.lackingModule = (name) => require('internal/names').lackingModule(name);
host.moduleLoaded = (name, exported) => {
  if (name !== 'internal/names' && (!name.startsWith('internal/') || Object.keys(exported).some((key) => key < 'a'))) require('internal/names').completeModule(name, exported);
};
if (mayMissAGlobal()) require('internal/complete');

module.exports = { ...require('internal/lifecycle'), runMain: modules.runMain };
