// Chrome's rules for the events that it shares with Node. event.js and target.js complete the two classes.

const { dictionary, failure, needArguments, typeError } = require('interface');

const { apply } = Reflect;
const window = globalThis;
// Chrome can fire these with no call that the model would refuse.
const isUnprompted = (type) => /^(transition|animation|webkit(Transition|Animation)|toggle|beforetoggle|select|pagereveal|securitypolicy)/.test(type);
// node.js fills these in once there is a tree.
const hooks = { parentOf: () => undefined, aroundClick: (steps) => steps, handles: () => false };

// Each event has this one as its own, so it shows in JSON.
const ownIsTrusted = { get() { return module.exports.stateOf(this).trusted; }, enumerable: true };

// https://dom.spec.whatwg.org/#default-passive-value
function isPassiveByDefault(target, type) {
  if (!/^(touchstart|touchmove|wheel|mousewheel)$/.test(type)) return false;
  const { document } = window;
  return [window, document, document.documentElement, document.body].includes(target);
}

function needCallback(method, callback) {
  if (callback != null && Object(callback) !== callback) throw typeError(`Failed to execute '${method}' on 'EventTarget': parameter 2 is not of type 'Object'.`);
}

// Options are read once each, in this order, even if the listener is then not added.
function readListener(target, [given, callback, options]) {
  const prefix = "Failed to execute 'addEventListener' on 'EventTarget':";
  const type = `${given}`;
  needCallback('addEventListener', callback);
  const { capture, once, passive, signal } = Object(options) === options ? options : { __proto__: null, capture: options };
  if (signal !== undefined && !require('abort').isSignal(signal)) {
    throw typeError(`${prefix} Failed to read the 'signal' property from 'AddEventListenerOptions': Failed to convert value to 'AbortSignal'.`);
  }
  if (!callback || signal?.aborted) return undefined;
  return { type, callback, capture: !!capture, once: !!once, passive: passive === undefined ? isPassiveByDefault(target, type) : !!passive, signal };
}

function* call({ callback, origin, isReacts }, target, event) {
  const step = () => {
    if (isReacts) return require('react').deliver(() => apply(callback, target, [event]));
    if (typeof callback === 'function') return apply(callback, target, [event]);
    const { handleEvent } = callback;
    return typeof handleEvent === 'function' ? apply(handleEvent, callback, [event]) : host.unmodelled('a listener with no handleEvent method');
  };
  step.origin = origin;
  const outer = window.event;
  window.event = event;
  yield step;
  window.event = outer;
}

module.exports = require('internal/dom_events')({
  receiver: (target = window) => (target === null || target instanceof module.exports.EventTarget ? target ?? window : host.unmodelled('a method of EventTarget on another object')),
  created(event, state, args) {
    if (args.length === 0) needArguments(`Failed to construct '${Object.prototype.toString.call(event).slice(8, -1)}'`, 1, args);
    state.type = `${args[0]}`;
    Object.defineProperty(event, 'isTrusted', ownIsTrusted);
    return dictionary(args[1], 'an event');
  },
  readListener,
  readCapture(options, callback) {
    needCallback('removeEventListener', callback);
    return !!(Object(options) === options ? options.capture : options);
  },
  added(target, type, listener) {
    const isNode = hooks.parentOf(target, type) !== undefined;
    listener.isReacts = isNode && Object.keys(target).some((key) => key.startsWith('_reactListening')) && require('react').claims(target, type, listener);
    if (!listener.isReacts && isUnprompted(type) && (target === window || isNode)) host.unmodelled(`the ${type} event`);
    host.listening = true;
    listener.origin = host.origin(`${type} listener`);
    if (listener.signal) require('abort').onAbort(listener.signal, () => module.exports.forget(target, type, listener));
  },
  checkDispatch(event, state) {
    const prefix = "Failed to execute 'dispatchEvent' on 'EventTarget':";
    if (!state) throw typeError(`${prefix} parameter 1 is not of type 'Event'.`);
    if (state.uninitialized) throw failure('InvalidStateError', `${prefix} The event provided is uninitialized.`);
    if (state.phase) throw failure('InvalidStateError', `${prefix} The event is already being dispatched.`);
    state.trusted = false;
  },
  // Only a node sorts its own listeners by capture.
  pathOf(target, type) {
    if (hooks.parentOf(target, type) === undefined) return undefined;
    const path = [];
    for (let node = target; node; node = hooks.parentOf(node, type)) path.push(node);
    return path;
  },
  inTurn: (list) => [...list],
  call,
  report: (error) => require('page').report(error),
  around: (steps, target, event) => (module.exports.stateOf(event).type === 'click' ? hooks.aroundClick(steps, target, event) : steps),
  // Against the standard, only a node clears these.
  finished: (state, path) => path && Object.assign(state, { stopped: false, halted: false }),
});
Object.assign(module.exports, { hooks, isPassiveByDefault, isUnprompted });
