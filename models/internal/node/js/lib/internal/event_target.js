// Node's EventTarget: no tree, so an event visits one target.

const { coded, invalidArgType } = require('internal/errors');

const inspectHook = Symbol.for('nodejs.util.inspect.custom');
const states = new WeakMap();
const registries = new WeakMap();

// Prints an object as its class name and the given fields.
function showAs(object, fields, depth, options, inspect) {
  if (depth < 0) return `[${object.constructor.name}]`;
  return `${object.constructor.name} ${inspect(fields, { ...options, depth: depth === null ? null : options.depth - 1 })}`;
}

class Event {
  constructor(type, options) {
    if (arguments.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "type" argument must be specified');
    states.set(this, {
      type: `${type}`, bubbles: Boolean(options?.bubbles), cancelable: Boolean(options?.cancelable), composed: Boolean(options?.composed),
      defaultPrevented: false, cancelBubble: false, isTrusted: false, target: null, currentTarget: null, eventPhase: 0, stopped: false,
    });
  }

  get srcElement() { return this.target; }
  get returnValue() { return !this.defaultPrevented; }
  composedPath() { return this.currentTarget ? [this.currentTarget] : []; }
  preventDefault() { states.get(this).defaultPrevented = this.cancelable; }
  stopPropagation() { states.get(this).cancelBubble = true; }
  stopImmediatePropagation() { states.get(this).stopped = true; }
  [inspectHook]() { return host.unmodelled('printing an Event'); }
}
for (const key of ['type', 'bubbles', 'cancelable', 'composed', 'defaultPrevented', 'cancelBubble', 'isTrusted', 'target', 'currentTarget', 'eventPhase']) {
  Object.defineProperty(Event.prototype, key, { get() { return states.get(this)[key]; }, configurable: true });
}
Object.assign(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });
host.lacks(Event.prototype, 'Event', ['timeStamp', 'initEvent']);

class CustomEvent extends Event {
  #detail;

  constructor(type, options) {
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() { return this.#detail; }
}

// The live list of a target's listeners for one type.
function listenersOf(target, type) {
  if (!registries.has(target)) registries.set(target, new Map());
  const registry = registries.get(target);
  if (!registry.has(type)) registry.set(type, []);
  return registry.get(type);
}

const throwLater = (error) => process.nextTick(() => { throw error; });
const isCapturing = (options) => Boolean(typeof options === 'object' ? options?.capture : options);

// A listener's failure does not stop the dispatch; it becomes an uncaught exception.
function invoke(listener, target, event) {
  try {
    const result = typeof listener === 'function' ? listener.call(target, event) : listener.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

class EventTarget {
  addEventListener(type, listener, options) {
    if (listener === null || listener === undefined || options?.signal?.aborted) return;
    if (Object(listener) !== listener) throw invalidArgType('listener', 'an instance of EventListener', listener);
    const list = listenersOf(this, `${type}`);
    const capture = isCapturing(options);
    if (list.some((entry) => entry.listener === listener && entry.capture === capture)) return;
    options?.signal?.addEventListener('abort', () => this.removeEventListener(type, listener, { capture }), { once: true });
    const entry = { listener, capture, once: Boolean(options?.once), next: undefined };
    if (list.length > 0) list.at(-1).next = entry;
    list.push(entry);
  }

  removeEventListener(type, listener, options) {
    const list = listenersOf(this, `${type}`);
    const index = list.findIndex((entry) => entry.listener === listener && entry.capture === (options?.capture === true));
    if (index < 0) return;
    const [entry] = list.splice(index, 1);
    entry.removed = true;
    if (index > 0) list[index - 1].next = entry.next;
  }

  dispatchEvent(event) {
    const state = states.get(event);
    if (!state) throw invalidArgType('event', 'an instance of Event', event);
    if (state.currentTarget) throw coded(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    Object.assign(state, { target: this, currentTarget: this, eventPhase: Event.AT_TARGET });
    // The successor is read before each call, so a listener added meanwhile runs unless the last one added it.
    for (let entry = listenersOf(this, state.type)[0], next; entry && !state.stopped; entry = next) {
      next = entry.next;
      if (entry.removed) continue;
      if (entry.once) this.removeEventListener(state.type, entry.listener, entry);
      invoke(entry.listener, this, event);
    }
    Object.assign(state, { currentTarget: null, eventPhase: Event.NONE });
    return !state.defaultPrevented;
  }

  [inspectHook](...args) { return showAs(this, {}, ...args); }
}

// Defines target.onTYPE. The handler keeps the place among the listeners that its first assignment gave it.
function defineEventHandler(prototype, type) {
  const handlers = new WeakMap();
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    get() { return handlers.get(this) ?? null; },
    set(handler) {
      if (!handlers.has(this)) this.addEventListener(type, (event) => handlers.get(this)?.call?.(this, event));
      handlers.set(this, handler);
    },
  });
}

function trustedEvent(type) {
  const event = new Event(type);
  states.get(event).isTrusted = true;
  return event;
}

module.exports = { Event, CustomEvent, EventTarget, defineEventHandler, listenersOf, showAs, trustedEvent };
