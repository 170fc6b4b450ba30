// Which element has the focus. https://html.spec.whatwg.org/multipage/interaction.html#focus-processing-model

const { trusted } = require('event');
const { mayBeHidden } = require('sheets');
const { dispatch, hears, runNow } = require('target');
const { ancestry, hooks, isElement } = require('tree');

let focused = null;
// An element that is disabled or hidden loses the focus in some later frame. That is modelled only while nobody can tell.
let doubtful = false;
let unchecked = false;
const refuse = () => host.unmodelled('the focus of an element that may be hidden, disabled or removed');

const isControl = (element) => /^(button|input|select|textarea)$/.test(element.localName);
const isFocusable = (element) => isControl(element) && element.getAttribute('type') !== 'hidden' ||
  element.matches('a[href], summary, [tabindex], [contenteditable]');
const isBarred = (element) => isControl(element) && element.hasAttribute('disabled') || !!element.closest('[inert]');
const isUnsure = (element) => mayBeHidden(element) || !!element.closest('fieldset[disabled], dialog, details, [popover]');
const isHeard = (element, ...types) => [...ancestry(element), globalThis].some((target) => types.some((type) => hears(target, type)));

function doubt() {
  if (isHeard(focused, 'blur', 'focusout')) refuse();
  doubtful = true;
}

hooks.leaving = (nodes) => {
  if (!focused || !nodes.some((node) => node.contains(focused))) return;
  // Chrome's releases differ on whether this fires blur.
  doubt();
  [focused, doubtful] = [null, false];
};

hooks.restyled = (element) => {
  if (focused && !doubtful && element.contains(focused) && (isBarred(focused) || isUnsure(focused))) doubt();
};

function* fire(element, type, bubblingType, relatedTarget) {
  yield* dispatch(element, trusted('FocusEvent', type, { composed: true, relatedTarget }));
  yield* dispatch(element, trusted('FocusEvent', bubblingType, { bubbles: true, composed: true, relatedTarget }));
}

// Moves the focus to an element, or to none.
function* move(next) {
  const previous = focused;
  if (doubtful && next && isHeard(next, 'focus', 'focusin')) refuse();
  if (doubtful) doubt();
  doubtful = false;
  if (next === previous) return;
  focused = null;
  if (previous) yield* fire(previous, 'blur', 'focusout', next);
  if (focused || next && !next.isConnected) host.unmodelled('a blur listener that moves the focus');
  focused = next;
  if (next) yield* fire(next, 'focus', 'focusin', previous);
  if (focused !== next) host.unmodelled('a focus listener that moves the focus');
}

// The default action of mousedown.
function* press(target) {
  const next = target.isConnected ? [...ancestry(target)].filter(isElement).find(isFocusable) ?? null : null;
  const isSure = !next || !isBarred(next) && !isUnsure(next);
  if (!isSure && isHeard(next, 'focus', 'focusin')) refuse();
  yield* move(next);
  if (!isSure) doubt();
}

function focus(element) {
  if (!element.isConnected || !isFocusable(element) || isBarred(element)) return;
  if (isUnsure(element)) refuse();
  runNow(move(element));
}

const blur = (element) => element === focused && runNow(move(null));

// React asks in every commit, only to put the focus back afterwards. It then checks at once whether the element is a frame.
function activeElement(document) {
  if (unchecked || doubtful && !host.hasReact) refuse();
  if (!focused && document.querySelector('[autofocus]')) host.unmodelled('autofocus');
  if (doubtful) {
    unchecked = true;
    host.queueMicrotask(() => unchecked && refuse());
  }
  return focused ?? document.body;
}
host.lookedForFrame = () => { unchecked = false; };

Object.assign(exports, { press, focus, blur, activeElement });
