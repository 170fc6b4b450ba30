const { RESULT_NAMES } = require('internal/callbacks');
const { coded, invalidArgType, validateAbortSignal, validateFunction, validateObject, validateString } = require('internal/errors');
const { format, formatWithOptions, inspect } = require('internal/format');

const custom = Symbol.for('nodejs.util.promisify.custom');

// Gives wrapper the name, length and other properties of original.
function disguise(wrapper, original, changes) {
  const properties = { ...Object.getOwnPropertyDescriptors(original), ...changes };
  for (const key of ['prototype', 'arguments', 'caller']) delete properties[key];
  return Object.defineProperties(wrapper, properties);
}

function promisify(original) {
  validateFunction(original, 'original');
  const markAsPromisified = (fn) => Object.defineProperty(fn, custom, { value: fn, configurable: true });
  if (original[custom]) {
    validateFunction(original[custom], 'util.promisify.custom');
    return markAsPromisified(original[custom]);
  }
  const names = original[RESULT_NAMES];
  return markAsPromisified(disguise(function (...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, ...results) => {
        if (error) reject(error);
        else resolve(names && results.length > 1 ? Object.fromEntries(names.map((name, i) => [name, results[i]])) : results[0]);
      });
    });
  }, original));
}
promisify.custom = custom;

function callbackify(original) {
  validateFunction(original, 'original');
  const falsy = (reason) => Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
  return disguise(function (...args) {
    validateFunction(args.at(-1), 'last argument');
    const callback = args.pop().bind(this);
    original.apply(this, args).then(
      (value) => process.nextTick(callback, null, value),
      (reason) => process.nextTick(callback, reason || falsy(reason)),
    );
  }, original, { name: { value: `${original.name}Callbackified` }, length: { value: original.length + 1 } });
}

function inherits(child, parent) {
  validateFunction(child, 'ctor');
  if (parent === undefined || parent === null) throw invalidArgType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw invalidArgType('superCtor.prototype', 'of type object', undefined);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

async function aborted(signal) {
  validateAbortSignal(signal, 'signal');
  return signal.aborted ? Promise.resolve() : new Promise((resolve) => { signal.addEventListener('abort', resolve, { once: true }); });
}

const warnedCodes = new Set();

function deprecate(fn, message, code) {
  if (code !== undefined) validateString(code, 'code');
  const key = code ?? Symbol('no code');
  function deprecated(...args) {
    if (!warnedCodes.has(key)) process.emitWarning(message, 'DeprecationWarning', code);
    warnedCodes.add(key);
    return new.target ? Reflect.construct(fn, args, new.target) : fn.apply(this, args);
  }
  if (fn.prototype) deprecated.prototype = fn.prototype;
  return Object.setPrototypeOf(deprecated, fn);
}

function debuglog(section) {
  if (process.env.NODE_DEBUG) host.unmodelled(`util.debuglog('${section}') while NODE_DEBUG is set`);
  return Object.assign(function debug() {}, { enabled: false });
}

function getCallSites(count = 10) {
  const { prepareStackTrace } = Error;
  const holder = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(holder, getCallSites);
  const sites = holder.stack;
  Error.prepareStackTrace = prepareStackTrace;
  return sites.slice(0, count).map((site) => ({ functionName: site.getFunctionName() ?? '', scriptName: site.getFileName() ?? '', lineNumber: site.getLineNumber(), columnNumber: site.getColumnNumber() }));
}

const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);
const TYPED_ARRAYS = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array];
const types = {
  isNativeError: (value) => tagOf(value) === 'Error',
  isAsyncFunction: (value) => /^Async(Generator)?Function$/.test(tagOf(value)),
  isGeneratorFunction: (value) => /^(Async)?GeneratorFunction$/.test(tagOf(value)),
  isGeneratorObject: (value) => /^(Async)?Generator$/.test(tagOf(value)),
  isTypedArray: (value) => ArrayBuffer.isView(value) && !(value instanceof DataView),
  isArrayBufferView: ArrayBuffer.isView,
  isAnyArrayBuffer: (value) => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer,
  isArgumentsObject: (value) => tagOf(value) === 'Arguments',
  isBoxedPrimitive: (value) => [Number, String, Boolean, BigInt, Symbol].some((type) => value instanceof type),
};
for (const type of [Promise, Date, RegExp, Map, Set, WeakMap, WeakSet, ArrayBuffer, SharedArrayBuffer, DataView, ...TYPED_ARRAYS]) {
  types[`is${type.name}`] = (value) => value instanceof type;
}

module.exports = {
  formatWithOptions: (options, ...values) => validateObject(options, 'inspectOptions') ?? formatWithOptions(options, ...values),
  format, inspect, promisify, callbackify, inherits, deprecate, debuglog, debug: debuglog, getCallSites, aborted, types,
  isDeepStrictEqual: (a, b) => require('internal/equality').isDeepEqual(a, b, true),
  get TextEncoder() { return require('internal/text').TextEncoder; },
  get TextDecoder() { return require('internal/text').TextDecoder; },
};
