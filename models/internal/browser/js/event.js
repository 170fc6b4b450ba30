// Event and its subclasses.

const { Event, cancel, phases, stateOf } = require('dom');
const { expose, enumerate } = require('interface');

Object.defineProperty(Event.prototype, 'returnValue', { set(value) { if (!value) cancel(stateOf(this)); } });
Object.assign(Event.prototype, {
  stopImmediatePropagation() { Object.assign(stateOf(this), { stopped: true, halted: true }); },
  initEvent(type, bubbles, cancelable) {
    const state = stateOf(this);
    if (state.phase) return;
    Object.assign(state, {
      type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable,
      uninitialized: false, stopped: false, halted: false, cancelled: false, trusted: false,
    });
  },
});
enumerate(Event, phases);
expose(Event);

// A field that the browser fills with something unpredictable.
const unknown = Symbol('unknown');
// Set while the browser makes an event.
let making = false;

// Takes a field as it is given if that needs no conversion, and refuses it otherwise.
function readField(name, value, fallback) {
  if (value === undefined) return fallback;
  if (typeof fallback === 'boolean') return !!value;
  if (typeof fallback === 'string') return `${value}`;
  const isPlain = typeof fallback === 'number' ? Number.isInteger(value) && value >= 0 && value < 2 ** 15 : !/\.(ports|source)$/.test(name);
  return isPlain ? value : host.unmodelled(`this value for ${name}`);
}

// Exports a subclass whose fields come from its init dictionary, with these defaults. They are read in alphabetical order.
function subclass(name, parent, fields, browserOnly) {
  host.lazy(exports, name, () => {
    const type = {
      [name]: class extends exports[parent] {
        constructor(...args) {
          super(...args);
          const init = (stateOf(this).init ??= {});
          for (const field of Object.keys(fields).sort()) {
            // The browser's own events have no limits, and may hold undefined.
            init[field] = making && field in args[1] ? args[1][field] : readField(`${name}.${field}`, args[1]?.[field], fields[field]);
          }
          if (browserOnly && !making) host.unmodelled(`new ${name}`);
        }
      },
    }[name];
    for (const field of Object.keys(fields)) {
      Object.defineProperty(type.prototype, field, {
        get() {
          const value = stateOf(this).init[field];
          return value === unknown ? host.unknownField(name, field) : value;
        },
        configurable: true,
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
subclass('PromiseRejectionEvent', 'Event', { promise: undefined, reason: undefined }, true);
subclass('ProgressEvent', 'Event', { lengthComputable: false, loaded: 0, total: 0 });
subclass('PageTransitionEvent', 'Event', { persisted: false });
subclass('TaskPriorityChangeEvent', 'Event', { previousPriority: undefined }, true);
subclass('UIEvent', 'Event', { detail: 0 });
subclass('SubmitEvent', 'Event', { submitter: null }, true);
subclass('FocusEvent', 'UIEvent', { relatedTarget: null });
subclass('KeyboardEvent', 'UIEvent', { key: '', code: '', keyCode: 0, charCode: 0, ...modifiers });
subclass('MouseEvent', 'UIEvent', { button: 0, clientX: 0, clientY: 0, relatedTarget: null, ...modifiers });
subclass('PointerEvent', 'MouseEvent', { pointerType: '' });

// Makes an event as the browser does.
function trusted(kind, type, init = {}) {
  const Kind = exports[kind];
  making = true;
  const event = new Kind(type, init);
  making = false;
  stateOf(event).trusted = true;
  return event;
}

Object.assign(exports, { Event, stateOf, trusted, unknown });
