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

// Gives a class private fields of Node's that a program may read, but not write.
function showFields(type, fields) {
  for (const name of Object.keys(fields)) {
    const refuse = () => host.unmodelled(`${type.name}.${name}`);
    Object.defineProperty(type.prototype, name, { get: host.has('oneTimerHandle') ? fields[name] : refuse, set: refuse, configurable: true });
  }
}

class Timeout {
  #index;
  #callback;
  #delay;
  #repeats;
  // One of waiting, running, done and cleared.
  #state = 'waiting';

  // kind is what a probe calls it, and empty for a timer of Node's own.
  constructor(callback, delay, args, api, kind, repeats) {
    const isDefault = delay === undefined;
    delay *= 1;
    if (!isDefault && !(delay >= 0 && delay < 2 ** 31)) require('internal/warnings').warnOfDelay(delay);
    this.#callback = callback;
    this.#delay = delay >= 1 && delay < 2 ** 31 ? delay : 1;
    this.#repeats = repeats;
    this.#index = host.setTimer(() => {
      this.#state = 'running';
      try {
        apply(callback, this, args);
      } finally {
        if (this.#state === 'running') this.#state = repeats ? 'waiting' : 'done';
      }
    }, delay, api, kind, repeats);
  }

  static {
    showFields(this, {
      _destroyed() { return this.#state === 'done' || this.#state === 'cleared'; },
      _idleTimeout() { return this.#state === 'cleared' ? -1 : this.#delay; },
      _onTimeout() { return this.#callback; },
      _repeat() { return this.#repeats ? this.#delay : null; },
    });
  }

  static clear(timer) {
    if (typeof timer === 'number' || typeof timer === 'string') timer = numbered.get(`${timer}`);
    if (typeof timer !== 'object' || timer === null || !(#index in timer)) return;
    timer.#callback = null;
    if (timer.#state !== 'done') timer.#state = 'cleared';
    host.clearTimer(timer.#index);
  }

  refresh() {
    if (this.#callback) this.#state = 'waiting';
    host.refreshTimer(this.#index);
    return this;
  }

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
  #destroyed = false;

  constructor(callback, args, watched) {
    this.#index = host.setImmediate(() => {
      this.#destroyed = true;
      apply(callback, this, args);
    }, watched);
  }

  static {
    showFields(this, { _destroyed() { return this.#destroyed; } });
  }

  static clear(immediate) {
    if (typeof immediate === 'object' && immediate !== null && #index in immediate) {
      immediate.#destroyed = true;
      host.clearImmediate(immediate.#index);
    } else if (immediate && !host.has('clearImmediateChecks')) {
      host.unmodelled('clearImmediate of something that is no Immediate');
    }
  }

  ref() { host.refImmediate(this.#index, true); return this; }
  unref() { host.refImmediate(this.#index, false); return this; }
  hasRef() { return host.refImmediate(this.#index); }
  [INSPECT]() { host.unmodelled('printing an Immediate'); }
}

if (Symbol.dispose) for (const type of [Timeout, Immediate]) type.prototype[Symbol.dispose] = function () { type.clear(this); };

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
