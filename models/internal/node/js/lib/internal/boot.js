// Node's globals. Whatever a short program does not need is loaded on first use.

const process = require('process');
const timers = require('timers');
const modules = require('internal/modules');

const define = (name, value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });

Object.assign(globalThis, { global: globalThis, ...timers.globals });
define('process', process);
define('console', require('internal/console'));
define('__evbench_import', (specifier) => require('internal/import')(specifier, host.callerFile()));
host.lazy(console, 'table', () => require('internal/table'), true);
host.lazy(globalThis, 'Buffer', () => require('buffer').Buffer);
host.lazy(globalThis, 'URL', () => require('url').URL);

if (host.has('queueMicrotask')) {
  globalThis.queueMicrotask = function queueMicrotask(callback) {
    if (typeof callback !== 'function') require('internal/errors').validateFunction(callback, 'callback');
    host.queueMicrotask(callback);
  };
}

if (host.has('modernGlobals')) {
  host.lazy(globalThis, 'performance', () => require('perf_hooks').performance);
  for (const name of ['Event', 'CustomEvent', 'EventTarget', 'AbortController', 'AbortSignal', 'DOMException', 'structuredClone', 'TextEncoder', 'TextDecoder', 'atob', 'btoa', 'MessageChannel', 'MessagePort']) {
    host.lazy(globalThis, name, () => {
      host.unmeasured();
      return require('internal/web')[name];
    });
  }
  host.lacks(globalThis, '', `MessageEvent BroadcastChannel fetch Headers Request Response FormData Blob File
    WebSocket URLSearchParams crypto Crypto CryptoKey SubtleCrypto ReadableStream WritableStream TransformStream TextEncoderStream
    TextDecoderStream CompressionStream DecompressionStream ByteLengthQueuingStrategy CountQueuingStrategy Performance PerformanceObserver
    PerformanceEntry PerformanceMark PerformanceMeasure`.split(/\s+/));
}
if (host.has('builtins22')) host.lacks(globalThis, '', ['navigator', 'Navigator']);
if (host.has('builtins26')) host.lacks(globalThis, '', ['localStorage', 'sessionStorage', 'Storage', 'URLPattern', 'ErrorEvent', 'CloseEvent']);

module.exports = { ...require('internal/lifecycle'), runMain: modules.runMain };
