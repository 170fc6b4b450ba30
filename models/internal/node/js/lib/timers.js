// The objects that stand for timers and immediates. The loop keeps their state.

const { apply } = Reflect;
const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');
// Stands for Node's own number, which depends on what else it has made.
const FIRST_ID = 9_100_001;
const numbered = new Map();

function checked(callback) {
  if (typeof callback !== 'function') require('internal/errors').validateFunction(callback, 'callback');
  return callback;
}

class Timeout {
  #index;

  // kind is what a probe calls it, and empty for a timer of Node's own.
  constructor(callback, delay, args, api, kind, repeats) {
    delay *= 1;
    if (delay >= 2 ** 31) process.emitWarning(`${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`, 'TimeoutOverflowWarning');
    this.#index = host.setTimer(() => apply(callback, this, args), delay, api, kind, repeats);
  }

  static clear(timer) {
    if (typeof timer === 'number' || typeof timer === 'string') timer = numbered.get(`${timer}`);
    if (typeof timer === 'object' && timer !== null && #index in timer) host.clearTimer(timer.#index);
  }

  refresh() { host.refreshTimer(this.#index); return this; }
  ref() { host.refTimer(this.#index, true); return this; }
  unref() { host.refTimer(this.#index, false); return this; }
  hasRef() { return host.refTimer(this.#index); }
  close() { Timeout.clear(this); return this; }

  [Symbol.toPrimitive]() {
    const id = FIRST_ID + this.#index;
    if (!numbered.has(`${id}`)) host.standIn(`${id}`);
    numbered.set(`${id}`, this);
    return id;
  }

  [INSPECT]() { host.unmodelled('printing a Timeout'); }
}

class Immediate {
  #index;

  constructor(callback, args, watched) {
    this.#index = host.setImmediate(() => apply(callback, this, args), watched);
  }

  static clear(immediate) {
    if (typeof immediate === 'object' && immediate !== null && #index in immediate) host.clearImmediate(immediate.#index);
    else if (immediate) host.unmodelled('clearImmediate of something that is no Immediate');
  }

  ref() { host.refImmediate(this.#index, true); return this; }
  unref() { host.refImmediate(this.#index, false); return this; }
  hasRef() { return host.refImmediate(this.#index); }
  [INSPECT]() { host.unmodelled('printing an Immediate'); }
}

const globals = {
  setTimeout: (callback, delay, ...args) => new Timeout(checked(callback), delay, args, 'setTimeout', 'timer', false),
  setInterval: (callback, delay, ...args) => new Timeout(checked(callback), delay, args, 'setInterval', 'timer', true),
  setImmediate: (callback, ...args) => new Immediate(checked(callback), args, true),
  clearTimeout: (timer) => Timeout.clear(timer),
  clearInterval: (timer) => Timeout.clear(timer),
  clearImmediate: (immediate) => Immediate.clear(immediate),
};
host.lazy(globals.setTimeout, PROMISIFY, () => require('timers/promises').setTimeout);
host.lazy(globals.setImmediate, PROMISIFY, () => require('timers/promises').setImmediate);

host.internalTimeout = (callback, delay, refed) => {
  const timer = new Timeout(callback, delay, [], 'internal timer', '', false);
  return refed ? timer : timer.unref();
};

Object.assign(exports, globals);
host.lazy(exports, 'promises', () => require('timers/promises'), true);
Object.defineProperties(exports, { globals: { value: globals }, Timeout: { value: Timeout }, Immediate: { value: Immediate } });
