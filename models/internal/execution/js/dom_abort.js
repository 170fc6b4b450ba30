// AbortSignal and AbortController, for both runtimes. https://dom.spec.whatwg.org/#aborting-ongoing-activities
//
// Each runtime passes its EventTarget and runNow from dom_events.js, and its own rules:
//   fire(signal)          the steps of the abort event
//   illegal()             the error for new AbortSignal()
//   abortError(), timeoutError()
//   after(delay, steps)   checks the delay of AbortSignal.timeout, and runs the steps that are made then
//   readSignals(signals)  checks the argument of AbortSignal.any
//   abortsTogether        whether dependent signals are marked before any listener runs

module.exports = ({ EventTarget, runNow }, rules) => {
  const states = new WeakMap();

  function createSignal(type = AbortSignal) {
    const signal = Reflect.construct(EventTarget, [], type);
    // A signal made by any() has as its sources the plain signals behind its arguments, and is their dependent.
    states.set(signal, { aborted: false, reason: undefined, algorithms: [], sources: [signal], dependents: new Set() });
    return signal;
  }

  function* abort(signal, reason) {
    const isLive = (each) => !states.get(each).aborted;
    if (!isLive(signal)) return;
    const dependents = [...states.get(signal).dependents].filter(isLive);
    const marked = rules.abortsTogether ? [signal, ...dependents] : [signal];
    for (const each of marked) Object.assign(states.get(each), { aborted: true, reason });
    for (const each of marked) {
      for (const algorithm of states.get(each).algorithms.splice(0)) algorithm(reason);
      yield* rules.fire(each);
    }
    for (const dependent of dependents) yield* abort(dependent, reason);
  }

  function aborted(reason) {
    const signal = createSignal();
    Object.assign(states.get(signal), { aborted: true, reason });
    return signal;
  }

  class AbortSignal extends EventTarget {
    constructor() {
      super();
      throw rules.illegal();
    }

    static abort(reason = rules.abortError()) { return aborted(reason); }

    static timeout(delay) {
      const signal = createSignal();
      rules.after(delay, () => abort(signal, rules.timeoutError()));
      return signal;
    }

    static any(signals) {
      const given = rules.readSignals(signals).map((signal) => states.get(signal));
      const first = given.find((state) => state.aborted);
      if (first) return aborted(first.reason);
      const signal = createSignal();
      states.get(signal).sources = given.flatMap((state) => state.sources);
      for (const source of states.get(signal).sources) states.get(source).dependents.add(signal);
      return signal;
    }

    get aborted() { return states.get(this).aborted; }
    get reason() { return states.get(this).reason; }

    throwIfAborted() {
      if (this.aborted) throw this.reason;
    }
  }

  let setSignal;

  class AbortController {
    #signal = createSignal();

    static { setSignal = (controller, signal) => { controller.#signal = signal; }; }

    get signal() { return this.#signal; }
    abort(reason = rules.abortError()) { runNow(abort(this.#signal, reason)); }
  }

  // Adds a step of the runtime's own, which runs ahead of the listeners.
  const onAbort = (signal, algorithm) => states.get(signal).algorithms.push(algorithm);

  return { AbortSignal, AbortController, createSignal, setSignal, onAbort, isSignal: (value) => states.has(value) };
};
