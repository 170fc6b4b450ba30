const { coded, invalidArgType, outOfRange, validateBoolean, validateFunction, validateNumber } = require('internal/errors');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const captures = Symbol('kCapture');
const shapeMode = Symbol('shapeMode');

// The fields have Node's names and shapes, as printing an emitter shows them.
function EventEmitter(options) {
  if (!Object.hasOwn(this, '_events')) {
    this._events = Object.create(null);
    this._eventsCount = 0;
  }
  this._maxListeners ||= undefined;
  if (host.has('emitterShapeMode')) this[shapeMode] = false;
  if (options?.captureRejections) validateBoolean(options.captureRejections, 'options.captureRejections');
  this[captures] = options?.captureRejections || EventEmitter.captureRejections;
}

// A stored list is never changed, so an emit in progress keeps the listeners it began with.
function listOf(emitter, type) {
  const stored = emitter._events?.[type];
  return typeof stored === 'function' ? [stored] : stored ?? [];
}

function store(emitter, type, list) {
  const events = (emitter._events ??= Object.create(null));
  emitter._eventsCount = (emitter._eventsCount ?? 0) + (list.length > 0) - (type in events);
  if (list.length === 0) delete events[type];
  else events[type] = list.length === 1 ? list[0] : list;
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
  if (limit > 0 && list.length === Math.floor(limit) + 1) warnOfLeak(emitter, type, list.length, limit);
  return emitter;
}

function warnOfLeak(emitter, type, count, limit) {
  const message = `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to `
    + `[${emitter.constructor.name}]. ${host.has('leakWarningNamesLimit') ? `MaxListeners is ${limit}. ` : ''}`
    + 'Use emitter.setMaxListeners() to increase limit';
  process.emitWarning(Object.assign(new Error(message), { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

function selfRemoving(emitter, type, listener) {
  validateFunction(listener, 'listener');
  let fired = false;
  function onceWrapper(...args) {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, onceWrapper);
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
  emitter[captures] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[captures] = true;
  }
}

function unhandled(value) {
  if (value instanceof Error) return value;
  const shown = require('internal/format').inspect(value);
  return Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: value });
}

const { prototype } = EventEmitter;
Object.assign(prototype, {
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
      if (this[captures] && typeof result?.then === 'function') {
        result.then(undefined, (error) => process.nextTick(reportRejection, this, error, type, args));
      }
    }
    return list.length > 0;
  },

  removeListener(type, listener) {
    validateFunction(listener, 'listener');
    const list = listOf(this, type);
    const index = list.findLastIndex((stored) => matches(stored, listener));
    if (index < 0) return this;
    store(this, type, list.filter((_, i) => i !== index));
    if (this._events.removeListener) this.emit('removeListener', type, list.length === 1 ? unwrap(list[0]) : listener);
    return this;
  },

  removeAllListeners(...types) {
    const all = [...Reflect.ownKeys(this._events ?? {}).filter((type) => type !== 'removeListener'), 'removeListener'];
    for (const type of types.length > 0 ? [types[0]] : all) {
      if (!this._events?.removeListener) store(this, type, []);
      for (const listener of [...listOf(this, type)].reverse()) this.removeListener(type, listener);
    }
    return this;
  },

  listeners(type) { return listOf(this, type).map(unwrap); },
  rawListeners(type) { return [...listOf(this, type)]; },
  eventNames() { return Reflect.ownKeys(this._events ?? {}); },
  getMaxListeners() { return this._maxListeners ?? EventEmitter.defaultMaxListeners; },

  listenerCount(type, listener) {
    const list = listOf(this, type);
    return (listener ? list.filter((stored) => matches(stored, listener)) : list).length;
  },

  setMaxListeners(limit) {
    validateNumber(limit, 'setMaxListeners');
    if (!(limit >= 0)) throw outOfRange('setMaxListeners', '>= 0', limit);
    this._maxListeners = limit;
    return this;
  },
});
prototype.on = prototype.addListener;
prototype.off = prototype.removeListener;

module.exports = Object.assign(EventEmitter, {
  EventEmitter, errorMonitor, captureRejectionSymbol, captureRejections: false, defaultMaxListeners: 10,
  once: (...args) => require('internal/awaiting').once(...args),
  on: (...args) => require('internal/awaiting').on(...args),
  addAbortListener: (signal, listener) => ({ [Symbol.dispose]: require('internal/awaiting').onAbort(signal, listener) }),
  listenerCount: (emitter, type) => emitter.listenerCount(type),
  getMaxListeners: (emitter) => (emitter.getMaxListeners ? emitter.getMaxListeners() : host.unmodelled('events.getMaxListeners of an EventTarget')),

  getEventListeners(source, type) {
    if (typeof source.listeners === 'function') return source.listeners(type);
    const { EventTarget, listenersOf } = require('internal/event_target');
    if (source instanceof EventTarget) return listenersOf(source, type).map((entry) => entry.listener);
    throw invalidArgType('emitter', 'an instance of EventEmitter or EventTarget', source);
  },

  setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...emitters) {
    if (emitters.length === 0) EventEmitter.defaultMaxListeners = limit;
    for (const emitter of emitters) emitter.setMaxListeners?.(limit);
  },
});
