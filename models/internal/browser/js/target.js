// Listeners and dispatch.
//
// Dispatch is a generator of steps, one for each listener. The loop runs those of the browser's
// own events with a microtask checkpoint after each. A script runs them all at once.

const { Event, stateOf } = require('event');
const { expose, failure } = require('interface');

const { apply } = Reflect;
const window = globalThis;
const listenersByTarget = new WeakMap();
const handlersByTarget = new WeakMap();
// Chrome can fire these with no call that the model would refuse.
const unprompted = /^(transition|animation|webkit(Transition|Animation)|toggle|beforetoggle|select|pagereveal|securitypolicy)/;

const hooks = { parentOf: () => undefined, aroundClick: (steps) => steps };

function tableOf(tables, target) {
  if (!tables.has(target)) tables.set(target, new Map());
  return tables.get(target);
}

const listenersOf = (target, type) => listenersByTarget.get(target)?.get(type) ?? [];
const captures = (options) => !!(typeof options === 'object' ? options?.capture : options);

function listen(target, type, listener) {
  if (unprompted.test(type) && (target === window || target.nodeType)) host.unmodelled(`the ${type} event`);
  host.listening = true;
  listener.origin = host.origin(`${type} listener`);
  const table = tableOf(listenersByTarget, target);
  if (table.has(type)) table.get(type).push(listener);
  else table.set(type, [listener]);
}

function forget(target, type, listener) {
  if (!listener || listener.removed) return;
  listener.removed = true;
  tableOf(listenersByTarget, target).set(type, listenersOf(target, type).filter((other) => other !== listener));
}

const find = (target, type, callback, options) =>
  listenersOf(target, type).find((listener) => listener.callback === callback && listener.capture === captures(options));

// Only a node sorts its own listeners by capture. Any other target passes undefined.
function* notify(target, event, capture) {
  const state = stateOf(event);
  if (state.stopped) return;
  state.currentTarget = target;
  for (const listener of [...listenersOf(target, state.type)]) {
    if (listener.removed || listener.capture === !capture && capture !== undefined) continue;
    if (listener.once) forget(target, state.type, listener);
    const { callback, origin } = listener;
    const outer = window.event;
    window.event = event;
    state.passive = listener.passive;
    const step = () => (typeof callback === 'function' ? apply(callback, target, [event]) : callback.handleEvent(event));
    step.origin = origin;
    yield step;
    state.passive = false;
    window.event = outer;
    if (state.halted) return;
  }
}

function* propagate(target, event, shownTarget) {
  const state = stateOf(event);
  const path = [];
  for (let node = target; node; node = hooks.parentOf(node, state.type)) path.push(node);
  Object.assign(state, { target: shownTarget, path });
  const isNode = hooks.parentOf(target, state.type) !== undefined;
  for (let i = isNode ? path.length - 1 : -1; i >= 0; i--) {
    state.phase = i ? Event.CAPTURING_PHASE : Event.AT_TARGET;
    yield* notify(path[i], event, true);
  }
  for (let i = 0; i < (state.bubbles ? path.length : 1); i++) {
    state.phase = i ? Event.BUBBLING_PHASE : Event.AT_TARGET;
    yield* notify(path[i], event, isNode ? false : undefined);
  }
  Object.assign(state, { phase: Event.NONE, currentTarget: null, path: [], stopped: false, halted: false });
}

function dispatch(target, event, shownTarget = target) {
  const steps = propagate(target, event, shownTarget);
  return event.type === 'click' ? hooks.aroundClick(steps, target, event) : steps;
}

// Runs steps inside the script that caused them, so no microtask comes between.
function runNow(steps) {
  for (const step of steps) {
    try {
      step();
    } catch (error) {
      require('page').report(error);
    }
  }
}

class EventTarget {
  static [Symbol.hasInstance](value) {
    return this === EventTarget && value === window || Object.prototype.isPrototypeOf.call(this.prototype, value);
  }

  addEventListener(type, callback, options) {
    const target = this ?? window;
    if (callback != null && Object(callback) !== callback) {
      throw new TypeError("Failed to execute 'addEventListener' on 'EventTarget': parameter 2 is not of type 'Object'.");
    }
    if (!callback || options?.signal?.aborted || find(target, `${type}`, callback, options)) return;
    const listener = { callback, capture: captures(options), once: !!options?.once, passive: !!options?.passive };
    listen(target, `${type}`, listener);
    if (options?.signal) require('abort').onAbort(options.signal, () => forget(target, `${type}`, listener));
  }

  removeEventListener(type, callback, options) {
    forget(this ?? window, `${type}`, find(this ?? window, `${type}`, callback, options));
  }

  dispatchEvent(event) {
    const prefix = "Failed to execute 'dispatchEvent' on 'EventTarget':";
    if (!(event instanceof Event)) throw new TypeError(`${prefix} parameter 1 is not of type 'Event'.`);
    if (event.eventPhase) throw failure('InvalidStateError', `${prefix} The event is already being dispatched.`);
    stateOf(event).trusted = false;
    runNow(dispatch(this ?? window, event));
    return !event.defaultPrevented;
  }
}
expose(EventTarget);

// window.onerror gets the event in pieces, and cancels it by returning true.
function callHandler(target, handler, event) {
  const isError = target === window && event instanceof require('event').ErrorEvent;
  const args = isError ? require('page').errorArguments(event) : [event];
  if (apply(handler, target, args) === isError) event.preventDefault();
}

// A handler keeps its place among the listeners when it is replaced.
function setHandler(target, type, handler) {
  const handlers = tableOf(handlersByTarget, target);
  const listener = handlers.get(type);
  if (typeof handler !== 'function') {
    forget(target, type, listener);
    handlers.delete(type);
  } else if (listener) {
    listener.handler = handler;
  } else {
    const added = { handler, capture: false, callback: (event) => callHandler(target, added.handler, event) };
    handlers.set(type, added);
    listen(target, type, added);
  }
}

const getHandler = (target, type) => handlersByTarget.get(target)?.get(type)?.handler ?? null;

// Defines properties such as onclick.
function defineHandlers(owner, names) {
  for (const name of names) {
    Object.defineProperty(owner, name, {
      get() { return getHandler(this, name.slice(2)); },
      set(handler) { setHandler(this, name.slice(2), handler); },
      configurable: true,
    });
  }
  return owner;
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
Object.assign(exports, {
  EventTarget, addEventListener, removeEventListener, dispatchEvent,
  hooks, dispatch, runNow, defineHandlers, getHandler, setHandler,
  hears: (target, type) => listenersOf(target, type).length > 0,
});
