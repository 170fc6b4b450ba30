const { coded, invalidArgType, outOfRange, validateAtLeast, validateBoolean, validateFunction } = require('internal/errors');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const captures = Symbol('kCapture');
const shapeMode = Symbol('shapeMode');

let defaultMaxListeners = 10;

function checkLimit(limit, name, olderName = name) {
  if (typeof limit === 'number' && limit >= 0) return;
  if (host.has('listenerLimitChecksType')) validateAtLeast(limit, name, 0);
  throw outOfRange(olderName, 'a non-negative number', limit);
}

function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

// The fields have Node's names and shapes, as printing an emitter shows them.
function init(options) {
  // In shape mode, which is for streams, a type keeps its key when it has no listeners.
  const shaped = this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
  if (!shaped) {
    this._events = Object.create(null);
    this._eventsCount = 0;
  }
  if (host.has('emitterShapeMode')) this[shapeMode] = shaped;
  this._maxListeners ||= undefined;
  if (options?.captureRejections) validateBoolean(options.captureRejections, 'options.captureRejections');
  this[captures] = options?.captureRejections || EventEmitter.prototype[captures];
}

// A stored list is never changed, so an emit in progress keeps the listeners it began with.
function listOf(emitter, type) {
  const stored = emitter._events?.[type];
  return typeof stored === 'function' ? [stored] : stored ?? [];
}

function store(emitter, type, list) {
  const events = (emitter._events ??= Object.create(null));
  emitter._eventsCount = (emitter._eventsCount ?? 0) + (list.length > 0) - (events[type] !== undefined);
  if (list.length > 1 && events[type]?.warned) list.warned = true;
  if (list.length === 0 && !emitter[shapeMode]) delete events[type];
  else events[type] = list.length > 1 ? list : list[0];
}

const unwrap = (listener) => listener.listener ?? listener;
const matches = (stored, listener) => stored === listener || stored.listener === listener;

function add(emitter, type, listener, first) {
  validateFunction(listener, 'listener');
  if (emitter._events?.newListener) emitter.emit('newListener', type, unwrap(listener));
  const old = listOf(emitter, type);
  const list = first ? [listener, ...old] : [...old, listener];
  store(emitter, type, list);
  const limit = emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
  if (limit > 0 && list.length > Math.max(limit, 1) && !list.warned) warnOfLeak(emitter, type, list, limit);
  return emitter;
}

function warnOfLeak(emitter, type, list, limit) {
  const count = list.length;
  list.warned = true;
  const message = `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to `
    + `${require('internal/format').inspect(emitter, { depth: -1 })}. ${host.has('leakWarningNamesLimit') ? `MaxListeners is ${limit}. ` : ''}`
    + 'Use emitter.setMaxListeners() to increase limit';
  process.emitWarning(Object.assign(new Error(message), { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

function selfRemoving(emitter, type, listener) {
  validateFunction(listener, 'listener');
  let fired = false;
  function onceWrapper(...args) {
    if (fired) return undefined;
    emitter.removeListener(type, onceWrapper);
    fired = true;
    return listener.apply(emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function reportRejection(emitter, error, type, args) {
  if (typeof emitter[captureRejectionSymbol] === 'function') {
    emitter[captureRejectionSymbol](error, type, ...args);
    return;
  }
  // A rejecting 'error' listener must not be captured in turn.
  const before = emitter[captures];
  emitter[captures] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[captures] = before;
  }
}

function capture(emitter, result, type, args) {
  try {
    const { then } = result;
    if (typeof then === 'function') then.call(result, undefined, (error) => { process.nextTick(reportRejection, emitter, error, type, args); });
  } catch (error) {
    emitter.emit('error', error);
  }
}

function unhandled(value) {
  if (value instanceof Error) return value;
  let shown;
  try {
    shown = require('internal/format').inspect(value);
  } catch {
    shown = String(value);
  }
  return Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: value });
}

const { prototype } = EventEmitter;
Object.defineProperty(prototype, captures, { value: false, writable: true });
Object.assign(prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  addListener(type, listener) { return add(this, type, listener, false); },
  prependListener(type, listener) { return add(this, type, listener, true); },

  once(type, listener) {
    this.on(type, selfRemoving(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, selfRemoving(this, type, listener));
    return this;
  },

  emit(type, ...args) {
    if (type === 'error') {
      if (this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
      if (!this._events?.error) throw unhandled(args[0]);
    }
    const list = listOf(this, type);
    for (let i = 0; i < list.length; i++) {
      const result = list[i].apply(this, args);
      if (this[captures] && result !== undefined && result !== null) capture(this, result, type, args);
    }
    return list.length > 0;
  },

  removeListener(type, listener) {
    validateFunction(listener, 'listener');
    const list = listOf(this, type);
    const index = list.findLastIndex((stored) => matches(stored, listener));
    if (index < 0) return this;
    store(this, type, list.filter((_, i) => i !== index));
    const unheard = list.length === 1 && this[shapeMode] && !host.has('shapeModeReportsRemoval');
    if (this._events.removeListener && !unheard) this.emit('removeListener', type, list.length === 1 ? unwrap(list[0]) : listener);
    return this;
  },

  removeAllListeners(...types) {
    if (!this._events) return this;
    const heard = this._events.removeListener !== undefined;
    if (host.has('emitterShapeMode') && (!heard || types.length === 0)) this[shapeMode] = false;
    const all = [...Reflect.ownKeys(this._events).filter((type) => type !== 'removeListener'), 'removeListener'];
    for (const type of types.length > 0 ? [types[0]] : all) {
      if (heard) for (const listener of [...listOf(this, type)].reverse()) this.removeListener(type, listener);
      if (!heard || types.length === 0) store(this, type, []);
    }
    return this;
  },

  listeners(type) { return listOf(this, type).map(unwrap); },
  rawListeners(type) { return [...listOf(this, type)]; },
  eventNames() { return Reflect.ownKeys(this._events ?? {}).filter((type) => this._events[type] !== undefined); },
  getMaxListeners() { return this._maxListeners ?? EventEmitter.defaultMaxListeners; },

  listenerCount(type, listener) {
    const list = listOf(this, type);
    return (listener ? list.filter((stored) => matches(stored, listener)) : list).length;
  },

  setMaxListeners(limit) {
    checkLimit(limit, 'setMaxListeners', 'n');
    this._maxListeners = limit;
    return this;
  },
});
prototype.on = prototype.addListener;
prototype.off = prototype.removeListener;

module.exports = Object.assign(EventEmitter, {
  EventEmitter, errorMonitor, captureRejectionSymbol, init, usingDomains: false,
  once: (...args) => require('internal/awaiting').once(...args),
  on: (...args) => require('internal/awaiting').on(...args),
  addAbortListener: (...args) => require('internal/awaiting').addAbortListener(...args),
  listenerCount: (emitter, type) => (typeof emitter.listenerCount === 'function' ? emitter.listenerCount(type) : host.unmodelled('events.listenerCount of what is no emitter')),

  getMaxListeners(source) {
    if (typeof source?.getMaxListeners === 'function') return source._maxListeners ?? defaultMaxListeners;
    if (source instanceof EventTarget) host.unmodelled('events.getMaxListeners of an EventTarget');
    throw invalidArgType('emitter', 'an instance of EventEmitter or EventTarget', source);
  },

  getEventListeners(source, type) {
    if (typeof source.listeners === 'function') return source.listeners(type);
    const { EventTarget, listenersOf } = require('internal/event_target');
    if (source instanceof EventTarget) return listenersOf(source, type).map((listener) => listener.callback);
    throw invalidArgType('emitter', 'an instance of EventEmitter or EventTarget', source);
  },

  setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...emitters) {
    checkLimit(limit, 'setMaxListeners', 'n');
    if (emitters.length === 0) defaultMaxListeners = limit;
    for (const emitter of emitters) {
      if (typeof emitter.setMaxListeners === 'function') emitter.setMaxListeners(limit);
      else if (!(emitter instanceof EventTarget)) throw invalidArgType('eventTargets', 'an instance of EventEmitter or EventTarget', emitter);
    }
  },
});

Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors({
  get defaultMaxListeners() { return defaultMaxListeners; },
  set defaultMaxListeners(limit) {
    checkLimit(limit, 'defaultMaxListeners');
    defaultMaxListeners = limit;
  },

  get captureRejections() { return prototype[captures]; },
  set captureRejections(value) {
    validateBoolean(value, 'EventEmitter.captureRejections');
    prototype[captures] = value;
  },
}));
