// Notices anything that one trial could leave behind for the next.
const { wrap } = require('./wrap');

// Globals that keep no state of their own and hold no handle.
const HARMLESS = new Set(`undefined NaN Infinity globalThis global process console Buffer performance
  Object Function Array Number Boolean String Symbol BigInt Date RegExp Promise JSON Math Reflect Proxy Iterator
  Map Set WeakMap WeakSet ArrayBuffer DataView Uint8Array Uint16Array Uint32Array Int8Array Int16Array Int32Array
  Float32Array Float64Array Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  parseInt parseFloat isNaN isFinite encodeURI encodeURIComponent decodeURI decodeURIComponent structuredClone
  setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask
  URL TextEncoder TextDecoder AbortController Event EventTarget DOMException`.split(/\s+/));

let leaked = false;

function trap(name) {
  const property = Object.getOwnPropertyDescriptor(global, name);
  if (!property.configurable) return;
  const spring = () => {
    leaked = true;
    Object.defineProperty(global, name, property);
  };
  Object.defineProperty(global, name, {
    get() {
      spring();
      return global[name];
    },
    set(value) {
      spring();
      global[name] = value;
    },
  });
}

// A timer's number counts up through the life of a process, and one that is unref'd outlives its trial.
function trapTimers() {
  const timeout = setTimeout(() => {}, 1e9);
  const immediate = setImmediate(() => {});
  clearTimeout(timeout);
  clearImmediate(immediate);
  const trapped = (real) => function (...args) {
    leaked = true;
    return Reflect.apply(real, this, args);
  };
  for (const name of ['unref', Symbol.toPrimitive]) {
    wrap(Object.getPrototypeOf(timeout), name, trapped);
    wrap(Object.getPrototypeOf(immediate), name, trapped);
  }
}

const isObject = (value) => Object(value) === value;

// sharedObjects are the roots, with their prototypes and the classes that they export.
function sharedObjects(roots) {
  const objects = new Set();
  const add = (value) => {
    objects.add(value);
    if (typeof value === 'function' && isObject(value.prototype)) objects.add(value.prototype);
  };
  for (const root of roots.filter(isObject)) {
    add(root);
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(root))) {
      if (/^[A-Z]|^promises$/.test(name) && isObject(value)) add(value);
    }
  }
  return [...objects];
}

// unchanged returns a check that an object still has the properties that it has now.
function unchanged(object) {
  const count = Reflect.ownKeys(object).length;
  const properties = Object.getOwnPropertyDescriptors(object);
  const keys = Reflect.ownKeys(properties).filter((key) => 'value' in properties[key]);
  const values = keys.map((key) => object[key]);
  const extensible = Object.isExtensible(object);
  return () => Reflect.ownKeys(object).length === count && Object.isExtensible(object) === extensible &&
    keys.every((key, i) => Object.is(object[key], values[i]));
}

// guard returns a function that says whether the process is still as good as new.
function guard(modules, globalsNamed) {
  const names = Object.getOwnPropertyNames(global);
  const named = names.filter((name) => HARMLESS.has(name) && globalsNamed.includes(name));
  const values = named.map((name) => global[name]);
  const roots = [Object, Function, Array, Promise, ...values, ...modules.map((name) => require(name))];
  names.filter((name) => !HARMLESS.has(name) && globalsNamed.includes(name)).forEach(trap);
  trapTimers();
  const checks = sharedObjects(roots.filter((root) => root !== global && root !== process)).map(unchanged);
  const { stdout, stderr, nextTick, hrtime } = process;
  const state = () => [
    process.exitCode, process.nextTick === nextTick, process.hrtime === hrtime,
    process.eventNames().map((name) => process.listenerCount(name)),
    Object.getOwnPropertyNames(global).length, named.every((name, i) => Object.is(global[name], values[i])),
    ...[stdout, stderr].map((stream) => Object.prototype.hasOwnProperty.call(stream, 'write')),
    ...modules.filter((name) => name === 'events').map((name) => require(name).defaultMaxListeners),
  ].join('|');
  const before = state();
  return () => !leaked && checks.every((check) => check()) && state() === before;
}

module.exports = { guard };
