// Event and its subclasses. target.js dispatches them.

const { expose, enumerate } = require('interface');

let stateOf;
// Each event has this one as its own, so it shows in JSON.
const ownIsTrusted = { get() { return stateOf(this).trusted; }, enumerable: true };

class Event {
  #state;

  static { stateOf = (event) => event.#state; }

  constructor(type, init) {
    if (arguments.length === 0) throw new TypeError("Failed to construct 'Event': 1 argument required, but only 0 present.");
    this.#state = {
      init: { ...init }, type: `${type}`, bubbles: !!init?.bubbles, cancelable: !!init?.cancelable,
      target: null, currentTarget: null, phase: 0, path: [], trusted: false, cancelled: false, stopped: false,
    };
    Object.defineProperty(this, 'isTrusted', ownIsTrusted);
  }

  get type() { return this.#state.type; }
  get bubbles() { return this.#state.bubbles; }
  get cancelable() { return this.#state.cancelable; }
  get composed() { return !!this.#state.init.composed; }
  get target() { return this.#state.target; }
  get srcElement() { return this.#state.target; }
  get currentTarget() { return this.#state.currentTarget; }
  get eventPhase() { return this.#state.phase; }
  get defaultPrevented() { return this.#state.cancelled; }
  get cancelBubble() { return this.#state.stopped; }
  set cancelBubble(stop) { this.#state.stopped ||= !!stop; }

  composedPath() { return [...this.#state.path]; }
  preventDefault() { this.#state.cancelled ||= this.#state.cancelable && !this.#state.passive; }
  stopPropagation() { this.#state.stopped = true; }
  stopImmediatePropagation() { this.#state.stopped = this.#state.halted = true; }

  initEvent(type, bubbles, cancelable) {
    Object.assign(this.#state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }
}
enumerate(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });
expose(Event);

// A field that the browser fills with something unpredictable.
const unknown = Symbol('unknown');

// Exports a subclass whose fields come from its init dictionary, with these defaults.
function subclass(name, parent, fields) {
  host.lazy(exports, name, () => {
    const type = { [name]: class extends exports[parent] {} }[name];
    for (const [field, fallback] of Object.entries(fields)) {
      Object.defineProperty(type.prototype, field, {
        get() {
          const { init, trusted: isTrusted } = stateOf(this);
          const value = init[field];
          if (value === unknown) host.unmodelled(`${name}.${field}`);
          return value === undefined && !(isTrusted && field in init) ? fallback : value;
        },
      });
    }
    expose(type);
    return type;
  });
}

const modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
subclass('CustomEvent', 'Event', { detail: null });
subclass('MessageEvent', 'Event', { data: null, origin: '', source: null, lastEventId: '', ports: Object.freeze([]) });
subclass('ErrorEvent', 'Event', { message: '', error: undefined, filename: '', lineno: 0, colno: 0 });
subclass('PromiseRejectionEvent', 'Event', { promise: undefined, reason: undefined });
subclass('ProgressEvent', 'Event', { lengthComputable: false, loaded: 0, total: 0 });
subclass('PageTransitionEvent', 'Event', { persisted: false });
subclass('TaskPriorityChangeEvent', 'Event', { previousPriority: undefined });
subclass('UIEvent', 'Event', { detail: 0 });
subclass('KeyboardEvent', 'UIEvent', { key: '', code: '', ...modifiers });
subclass('MouseEvent', 'UIEvent', { button: 0, clientX: 0, clientY: 0, ...modifiers });
subclass('PointerEvent', 'MouseEvent', { pointerType: '' });

// Makes an event as the browser does.
function trusted(kind, type, init) {
  const event = new exports[kind](type, init);
  stateOf(event).trusted = true;
  return event;
}

Object.assign(exports, { Event, stateOf, trusted, unknown });
