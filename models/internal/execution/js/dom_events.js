// Event and EventTarget, for both runtimes. https://dom.spec.whatwg.org/#events
//
// Dispatch is a generator of steps, one for each listener, so that a loop can run microtasks between them.
// Where the runtimes differ, each passes its own rules:
//   receiver(value)               the target that a method's this stands for
//   created(event, state, args)   checks the arguments of a new event, and returns its options
//   readListener(target, args)    checks those of addEventListener, and returns a listener or nothing
//   readCapture(options, callback) whether removeEventListener means a capturing listener
//   added(target, type, listener) learns of a new listener, and follows its signal
//   checkDispatch(event, state)   throws unless a script may dispatch the event
//   pathOf(target, type)          the targets from the innermost out, or nothing where there is no tree
//   inTurn(list)                  the listeners of a list that may change meanwhile
//   call(listener, target, event) calls one
//   removeOnce(target, type, listener)  if given, removes one that is about to have its only call
//   report(error)                 takes what a listener throws
//   around(steps, target, event)  adds what the target does of itself
//   finished(state, path)         ends a dispatch

const [NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE] = [0, 1, 2, 3];
const phases = { NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE };

module.exports = (rules) => {
  const listenersByTarget = new WeakMap();
  let stateOf;

  class Event {
    #state = { target: null, currentTarget: null, phase: NONE, path: [], trusted: false, cancelled: false, stopped: false };

    static { stateOf = (event) => (Object(event) === event && #state in event ? event.#state : undefined); }

    constructor(...args) {
      const options = rules.created(this, this.#state, args);
      this.#state.type ??= `${args[0]}`;
      for (const name of ['bubbles', 'cancelable', 'composed']) this.#state[name] = !!options?.[name];
    }

    get type() { return this.#state.type; }
    get bubbles() { return this.#state.bubbles; }
    get cancelable() { return this.#state.cancelable; }
    get composed() { return this.#state.composed; }
    get target() { return this.#state.target; }
    get srcElement() { return this.#state.target; }
    get currentTarget() { return this.#state.currentTarget; }
    get eventPhase() { return this.#state.phase; }
    get defaultPrevented() { return this.#state.cancelled; }
    get returnValue() { return !this.#state.cancelled; }
    get cancelBubble() { return this.#state.stopped; }
    set cancelBubble(stop) { this.#state.stopped ||= !!stop; }

    composedPath() { return [...this.#state.path]; }
    preventDefault() { cancel(this.#state); }
    stopPropagation() { this.#state.stopped = true; }
    stopImmediatePropagation() { this.#state.halted = true; }
  }

  function cancel(state) {
    if (state.cancelable && !state.passive) state.cancelled = true;
  }

  // The live list of a target's listeners for one type.
  function listenersOf(target, type) {
    if (!listenersByTarget.has(target)) listenersByTarget.set(target, new Map());
    const byType = listenersByTarget.get(target);
    if (!byType.has(type)) byType.set(type, []);
    return byType.get(type);
  }

  const find = (target, type, callback, capture) =>
    listenersOf(target, type).find((listener) => listener.callback === callback && listener.capture === capture);

  function listen(target, type, listener) {
    rules.added(target, type, listener);
    const list = listenersOf(target, type);
    if (list.length > 0) list[list.length - 1].next = listener;
    list.push(listener);
  }

  function forget(target, type, listener) {
    if (!listener || listener.removed) return;
    listener.removed = true;
    const list = listenersOf(target, type);
    const index = list.indexOf(listener);
    list.splice(index, 1);
    if (index > 0) list[index - 1].next = listener.next;
  }

  // A capture of undefined stands for all listeners, in the order in which they were added.
  function* notify(target, event, state, capture) {
    state.currentTarget = target;
    for (const listener of rules.inTurn(listenersOf(target, state.type))) {
      if (state.halted) return;
      if (listener.removed || listener.capture === !capture && capture !== undefined) continue;
      if (listener.once) (rules.removeOnce ?? forget)(target, state.type, listener);
      state.passive = listener.passive;
      yield* rules.call(listener, target, event);
      state.passive = false;
    }
  }

  function* propagate(target, event, shownTarget) {
    const state = stateOf(event);
    const tree = rules.pathOf(target, state.type);
    const path = tree ?? [target];
    Object.assign(state, { target: shownTarget, path });
    const visits = tree ? path.map((_, i) => [i, true]).reverse() : [];
    for (let i = 0; i < (state.bubbles ? path.length : 1); i++) visits.push([i, tree && false]);
    for (const [i, capture] of visits) {
      if (tree && state.stopped) break;
      state.phase = i === 0 ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
      yield* notify(path[i], event, state, capture);
    }
    Object.assign(state, { phase: NONE, currentTarget: null, path: [] });
    rules.finished(state, tree);
  }

  const dispatch = (target, event, shownTarget = target) => rules.around(propagate(target, event, shownTarget), target, event);

  // Runs steps inside the script that caused them, so no microtask comes between.
  function runNow(steps) {
    for (const step of steps) {
      try {
        step();
      } catch (error) {
        rules.report(error);
      }
    }
  }

  class EventTarget {
    addEventListener(type, callback, ...rest) {
      const target = rules.receiver(this);
      const listener = rules.readListener(target, [type, callback, ...rest]);
      if (listener && !find(target, listener.type, callback, listener.capture)) listen(target, listener.type, listener);
    }

    removeEventListener(type, callback, ...rest) {
      const [target, name] = [rules.receiver(this), `${type}`];
      forget(target, name, find(target, name, callback, rules.readCapture(rest[0], callback)));
    }

    dispatchEvent(event) {
      const state = stateOf(event);
      rules.checkDispatch(event, state);
      runNow(dispatch(rules.receiver(this), event));
      return !state.cancelled;
    }
  }

  return { Event, EventTarget, phases, stateOf, cancel, listenersOf, listen, forget, dispatch, runNow };
};
