// Node's EventTarget: no tree, so an event visits one target.
// https://github.com/nodejs/node/blob/main/lib/internal/event_target.js

const { coded, invalidArgType } = require('internal/errors');

const inspectHook = Symbol.for('nodejs.util.inspect.custom');
const throwLater = (error) => process.nextTick(() => { throw error; });

const events = require('internal/dom_events')({
  receiver: (target) => target,
  created(event, state, args) {
    if (args.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "type" argument must be specified');
    return args[1];
  },
  readListener(target, [type, callback, options]) {
    if (callback === null || callback === undefined || options?.signal?.aborted) return undefined;
    if (Object(callback) !== callback) throw invalidArgType('listener', 'an instance of EventListener', callback);
    const capture = Boolean(typeof options === 'object' ? options?.capture : options);
    return { type: `${type}`, callback, capture, once: Boolean(options?.once), signal: options?.signal };
  },
  readCapture: (options) => options?.capture === true,
  added(target, type, { callback, capture, signal }) {
    signal?.addEventListener('abort', () => target.removeEventListener(type, callback, { capture }), { once: true });
  },
  checkDispatch(event, state) {
    if (!state) throw invalidArgType('event', 'an instance of Event', event);
    if (state.currentTarget) throw coded(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
  },
  pathOf: () => undefined,
  // The successor is read before each call, so a listener added meanwhile runs unless the last one added it.
  * inTurn([first]) {
    for (let listener = first, next; listener; listener = next) {
      next = listener.next;
      yield listener;
    }
  },
  call: ({ callback }, target, event) => [() => {
    const result = typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, throwLater);
  }],
  // A port learns by this call that it has lost a listener.
  removeOnce: (target, type, { callback, capture }) => target.removeEventListener(type, callback, { capture }),
  // A listener's failure does not stop the dispatch; it becomes an uncaught exception.
  report: throwLater,
  around: (steps) => steps,
  finished() {},
});
const { Event, EventTarget, stateOf, listenersOf } = events;

// Prints an object as its class name and the given fields.
function showAs(type, fieldsOf) {
  Object.defineProperty(type.prototype, inspectHook, {
    value(depth, options, inspect) {
      if (depth < 0) return `[${this.constructor.name}]`;
      return `${this.constructor.name} ${inspect(fieldsOf(this), { ...options, depth: depth === null ? null : options.depth - 1 })}`;
    },
    writable: true,
    configurable: true,
  });
}

showAs(EventTarget, () => ({}));
showAs(Event, () => host.unmodelled('printing an Event'));
Object.defineProperty(Event.prototype, 'isTrusted', { get() { return stateOf(this).trusted; }, configurable: true });
Object.assign(Event, events.phases);
host.lacks(Event.prototype, 'Event', ['timeStamp', 'initEvent']);

class CustomEvent extends Event {
  #detail;

  constructor(type, options) {
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() { return this.#detail; }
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
  stateOf(event).trusted = true;
  return event;
}

module.exports = { Event, CustomEvent, EventTarget, defineEventHandler, listenersOf, runNow: events.runNow, showAs, trustedEvent };
