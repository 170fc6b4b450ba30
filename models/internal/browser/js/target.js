// EventTarget, and handlers such as onclick.

const { EventTarget, dispatch, forget, hooks, isPassiveByDefault, listen, listenersOf, runNow } = require('dom');
const { expose } = require('interface');

// Either class may be the first that a program gets hold of.
require('event');

const { apply } = Reflect;
const window = globalThis;
const handlersByTarget = new WeakMap();

Object.defineProperty(EventTarget, Symbol.hasInstance, {
  value(value) { return this === EventTarget && value === window || Object.prototype.isPrototypeOf.call(this.prototype, value); },
});
expose(EventTarget);

// window.onerror gets the event in pieces, and cancels it by returning true.
function callHandler(target, handler, event) {
  if (typeof handler !== 'function') return;
  const isError = target === window && event.type === 'error' && event instanceof require('event').ErrorEvent;
  const args = isError ? require('page').errorArguments(event) : [event];
  if (apply(handler, target, args) === isError) event.preventDefault();
}

// A handler keeps its place among the listeners when it is replaced.
function setHandler(target, type, handler) {
  if (!handlersByTarget.has(target)) handlersByTarget.set(target, new Map());
  const handlers = handlersByTarget.get(target);
  const listener = handlers.get(type);
  if (Object(handler) !== handler) {
    forget(target, type, listener);
    handlers.delete(type);
  } else if (listener) {
    listener.handler = handler;
  } else {
    const added = { handler, capture: false, passive: isPassiveByDefault(target, type), callback: (event) => callHandler(target, added.handler, event) };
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
      enumerable: true,
      configurable: true,
    });
  }
  return owner;
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
Object.assign(exports, {
  EventTarget, addEventListener, removeEventListener, dispatchEvent,
  hooks, dispatch, runNow, defineHandlers, getHandler, setHandler,
  hears: (target, type) => listenersOf(target, type).some((listener) => !listener.isReacts) || hooks.handles(target, type),
});
