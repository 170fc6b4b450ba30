// React listens for every event on its root, and copies every field of an event before it calls a handler.
// To refuse only what the page itself uses, the model looks at the handlers in an element's props, and at the copy.
// https://github.com/facebook/react/blob/main/packages/react-dom-bindings/src/events/DOMPluginEventSystem.js

const { hooks, isUnprompted } = require('dom');
const { Node } = require('node');
const { stateOf } = require('tree');

const { defineProperty, keys } = Object;
// React's onFocus and onBlur bubble.
const eventOf = (prop) => prop.slice(2).replace(/Capture$/, '').toLowerCase().replace(/^focus$/, 'focusin').replace(/^blur$/, 'focusout');
const taken = new WeakMap();

hooks.handles = (target, type) => !!stateOf(target)?.handled?.includes(type);

// React keeps an element's props in a property whose name has the same random ending as one of the root's.
function watchProps(root) {
  const name = keys(root).find((key) => key.startsWith('__reactContainer$'))?.replace('Container', 'Props');
  if (!name || name in Node.prototype) return;
  defineProperty(Node.prototype, name, {
    get() { return stateOf(this)?.props; },
    set(props) {
      const handled = props ? keys(props).filter((key) => /^on[A-Z]/.test(key) && props[key]).map(eventOf) : [];
      for (const type of handled) if (isUnprompted(type)) host.unmodelled(`the ${type} event`);
      Object.assign(stateOf(this), { props, handled });
    },
    configurable: true,
  });
  host.hasReact = true;
}

// Reports whether a listener that is being added to a node that React has marked is React's own.
// Those are bound functions, and the first for their event and phase.
function claims(target, type, { callback, capture }) {
  if (!callback.name?.startsWith('bound ') || /enter$|leave$/.test(type)) return false;
  if (target === globalThis.document && type !== 'selectionchange') return false;
  if (!taken.has(target)) {
    taken.set(target, new Set());
    watchProps(target);
    host.drewForNames((draw) => keys(target).some((key) => key.startsWith('_') && key.endsWith(draw.toString(36).slice(2))));
  }
  const slot = `${type} ${capture}`;
  return !taken.get(target).has(slot) && !!taken.get(target).add(slot) && !!host.hasReact;
}

const token = {};
let depth = 0;
// Names the field that has been read and not yet stored in a copy.
let lent;
const settle = () => lent && host.unmodelled(lent);

// Gives a token for a field that cannot be predicted. It must at once be stored under the same name, where reading it is refused.
host.unknownField = (label, field) => {
  const name = `${label}.${field}`;
  // A development build labels its profile with this, and has a value for "none".
  if (field === 'timeStamp' && host.isInside('resolveEventTimeStamp')) return -1.1;
  if (depth === 0 || !label.endsWith('Event')) host.unmodelled(name);
  settle();
  lent = name;
  defineProperty(Object.prototype, field, {
    set(value) {
      delete Object.prototype[field];
      if (value !== token || !keys(this).includes('_reactName')) settle();
      lent = undefined;
      defineProperty(this, field, { get: () => host.unmodelled(name), enumerable: true, configurable: true });
    },
    configurable: true,
  });
  return token;
};

// Calls one of React's own listeners.
function deliver(call) {
  depth++;
  try {
    call();
  } finally {
    depth--;
    settle();
  }
}

Object.assign(exports, { claims, deliver });
