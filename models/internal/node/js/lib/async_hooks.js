// AsyncLocalStorage and AsyncResource. The loop and the engine carry a number from code to its callbacks, which here stands for a frame of stores.

const { validateFunction, validateObject, validateString } = require('internal/errors');

const { apply } = Reflect;
const frames = [new Map()];
const frame = () => frames[host.context()];

function setStore(storage, store) {
  host.enterContext(frames.push(new Map(frame()).set(storage, store)) - 1);
}

class AsyncResource {
  #context = host.context();

  constructor(type) {
    validateString(type, 'type');
  }

  runInAsyncScope(work, self, ...args) {
    const outer = host.context();
    host.enterContext(this.#context);
    try {
      return apply(work, self, args);
    } finally {
      if (!host.has('contextFrames')) this.#context = host.context();
      host.enterContext(outer);
    }
  }

  emitDestroy() {
    return this;
  }

  bind(work, self) {
    validateFunction(work, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(work, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: work.length });
  }

  static bind(work, type, self) {
    return new AsyncResource(type || 'bound').bind(work, self);
  }
}

class AsyncLocalStorage {
  #options = {};
  // Before Node 24, disable hides the store in every context, and from then on only in the current one.
  #enabled = true;

  constructor(options = {}) {
    if (!host.has('contextFrames')) return;
    validateObject(options, 'options');
    this.#options = { defaultValue: options.defaultValue, name: options.name === undefined ? '' : `${options.name}` };
  }

  get name() {
    return this.#options.name;
  }

  static bind(work) {
    return AsyncResource.bind(work);
  }

  static snapshot() {
    return AsyncResource.bind((work, ...args) => work(...args));
  }

  getStore() {
    return this.#enabled && frame().has(this) ? frame().get(this) : this.#options.defaultValue;
  }

  enterWith(store) {
    // The store would stay on the interval or the socket, for its later callbacks.
    if (!host.has('contextFrames') && host.inRecurringCallback()) host.unmodelled('enterWith in the callback of an interval, a socket or a port before Node 24');
    this.#enabled = true;
    setStore(this, store);
  }

  run(store, work, ...args) {
    if (Object.is(store, this.getStore())) return apply(work, null, args);
    this.#enabled = true;
    const outer = this.getStore();
    setStore(this, store);
    try {
      return apply(work, null, args);
    } finally {
      setStore(this, outer);
    }
  }

  exit(work, ...args) {
    return this.run(undefined, work, ...args);
  }

  disable() {
    if (host.has('contextFrames')) frame().delete(this);
    else this.#enabled = false;
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
