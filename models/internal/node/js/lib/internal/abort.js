const { coded, validateInteger } = require('internal/errors');
const { EventTarget, defineEventHandler, showAs, trustedEvent } = require('internal/event_target');

const inspectHook = Symbol.for('nodejs.util.inspect.custom');
const states = new WeakMap();

const exception = (message, name) => new (require('internal/clone').DOMException)(message, name);
const defaultReason = () => exception('This operation was aborted', 'AbortError');

// A signal made by any() has as its sources the plain signals behind its arguments, and is their follower.
function createSignal(state) {
  const signal = Reflect.construct(EventTarget, [], AbortSignal);
  states.set(signal, { aborted: false, reason: undefined, sources: [signal], followers: new Set(), ...state });
  return signal;
}

function abort(signal, reason) {
  if (signal.aborted) return;
  const mark = (each) => Object.assign(states.get(each), { aborted: true, reason });
  const followers = [...states.get(signal).followers].filter((follower) => !follower.aborted);
  const together = host.has('dependentSignalsAbortTogether');
  mark(signal);
  if (together) followers.forEach(mark);
  signal.dispatchEvent(trustedEvent('abort'));
  for (const follower of followers) {
    if (together) follower.dispatchEvent(trustedEvent('abort'));
    else abort(follower, reason);
  }
}

class AbortSignal extends EventTarget {
  constructor() {
    super();
    throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  static abort(reason = defaultReason()) {
    return createSignal({ aborted: true, reason });
  }

  static timeout(delay) {
    validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = createSignal();
    host.internalTimeout(() => abort(signal, exception('The operation was aborted due to timeout', 'TimeoutError')), delay, false);
    return signal;
  }

  static any(signals) {
    const aborted = signals.find((signal) => signal.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const sources = signals.flatMap((signal) => states.get(signal).sources);
    const follower = createSignal({ sources });
    for (const source of sources) states.get(source).followers.add(follower);
    return follower;
  }

  get aborted() { return states.get(this).aborted; }
  get reason() { return states.get(this).reason; }
  throwIfAborted() { if (this.aborted) throw this.reason; }
  [inspectHook](...args) { return showAs(this, { aborted: this.aborted }, ...args); }
}
defineEventHandler(AbortSignal.prototype, 'abort');

class AbortController {
  #signal = createSignal();

  get signal() { return this.#signal; }
  abort(reason = defaultReason()) { abort(this.#signal, reason); }
  [inspectHook](...args) { return showAs(this, { signal: this.#signal }, ...args); }
}

module.exports = { AbortController, AbortSignal };
