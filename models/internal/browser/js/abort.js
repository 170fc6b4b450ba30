const { trusted } = require('event');
const { expose, failure } = require('interface');
const { EventTarget, dispatch, runNow } = require('target');

let stateOf;

class AbortSignal extends EventTarget {
  #state = { aborted: false, reason: undefined, reactions: [], followers: [] };

  static { stateOf = (signal) => signal.#state; }

  get aborted() { return this.#state.aborted; }
  get reason() { return this.#state.reason; }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  static abort(reason) {
    const signal = new AbortSignal();
    runNow(abort(signal, reason));
    return signal;
  }

  static timeout(delay) {
    if (!(delay >= 0 && delay < Infinity)) host.unmodelled('AbortSignal.timeout with an invalid delay');
    const signal = new AbortSignal();
    host.post('timers', 'AbortSignal.timeout', abort(signal, failure('TimeoutError', 'signal timed out')), Math.trunc(delay));
    return signal;
  }

  static any(signals) {
    const sources = [...signals];
    const aborted = sources.find((source) => source.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const signal = new AbortSignal();
    stateOf(signal).sources = sources.flatMap((source) => stateOf(source).sources ?? source);
    for (const source of stateOf(signal).sources) stateOf(source).followers.push(signal);
    return signal;
  }
}

// Every follower is marked before any listener runs.
function* abort(signal, reason = failure('AbortError', 'signal is aborted without reason')) {
  if (signal.aborted) return;
  const signals = [...new Set([signal, ...stateOf(signal).followers])].filter((each) => !each.aborted);
  for (const each of signals) Object.assign(stateOf(each), { aborted: true, reason });
  for (const each of signals) {
    for (const reaction of stateOf(each).reactions.splice(0)) reaction(reason);
    yield* dispatch(each, trusted('Event', 'abort'));
  }
}

class AbortController {
  #signal = new AbortSignal();

  get signal() { return this.#signal; }
  abort(reason) { runNow(abort(this.signal, reason)); }
}
expose(AbortSignal, AbortController);

// Adds a reaction of the browser's own, which runs ahead of the listeners.
const onAbort = (signal, reaction) => stateOf(signal).reactions.push(reaction);

Object.assign(exports, { AbortController, AbortSignal, onAbort });
