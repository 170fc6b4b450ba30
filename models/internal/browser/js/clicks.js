// Clicks, real and simulated, and what an element does when it gets one.

const { document } = require('document');
const events = require('event');
const { dispatch, hears, runNow } = require('target');
const { ancestry, isElement, stateOf } = require('tree');

const { trusted, unknown } = events;
const bubbling = { bubbles: true, cancelable: true, composed: true };
const real = { ...bubbling, detail: 1, pointerType: 'mouse', clientX: unknown, clientY: unknown };
// A real click brings these too, in numbers that depend on layout and on what came before.
const incidental = ['over', 'enter', 'out', 'leave', 'move'].flatMap((name) => [`mouse${name}`, `pointer${name}`])
  .concat('gotpointercapture', 'lostpointercapture');

function isDisabled(node) {
  if (!/^(button|input|select|textarea)$/.test(node.localName)) return false;
  return node.hasAttribute('disabled') || !!node.closest('fieldset[disabled]') && host.unmodelled('a click in a disabled <fieldset>');
}

const isClickable = (element) => ![...ancestry(element)].some(isDisabled);

function hasDefaultAction(element) {
  if (element.localName === 'a') return element.hasAttribute('href');
  if (element.localName === 'button') return element.getAttribute('type') !== 'button' && !!element.closest('form');
  if (element.localName === 'input') return /^(file|color)$/.test(element.type) || /^(submit|reset)$/.test(element.type) && !!element.closest('form');
  return /^(label|summary)$/.test(element.localName);
}

// A form can be submitted only to a listener that keeps the page where it is.
function* submit(form, submitter) {
  if (!form.isConnected) return;
  if (!form.noValidate && form.querySelector('[required], [pattern], [min], [max], [type=email], [type=url], [type=number]')) host.unmodelled('validating a form');
  const event = trusted('SubmitEvent', 'submit', { bubbles: true, cancelable: true, submitter });
  yield* dispatch(form, event);
  if (!event.defaultPrevented) host.unmodelled('submitting a form');
}

// Wraps the steps of a click event in the element's own response.
function* activate(steps, target, event) {
  const isMouse = event instanceof events.MouseEvent;
  const toggles = isMouse && target.localName === 'input' && /^(checkbox|radio)$/.test(target.type);
  const wasChecked = toggles && require('controls').isChecked(target);
  const undo = toggles && require('controls').check(target, target.type === 'radio' || !wasChecked);
  yield* steps;
  if (event.defaultPrevented) {
    if (toggles) undo();
  } else if (toggles) {
    if (!target.isConnected || target.type === 'radio' && require('controls').isChecked(target) === wasChecked) return;
    yield* dispatch(target, trusted('Event', 'input', { bubbles: true, composed: true }));
    yield* dispatch(target, trusted('Event', 'change', { bubbles: true }));
  } else if (isMouse) {
    const actor = [...ancestry(target)].filter(isElement).find(hasDefaultAction);
    if (/^(button|input)$/.test(actor?.localName) && actor.type === 'submit') yield* submit(actor.closest('form'), actor);
    else if (actor) host.unmodelled(`the default action of a click on <${actor.localName}>`);
  }
}

function simulate(element) {
  const state = stateOf(element);
  if (state.clicking || isDisabled(element)) return;
  state.clicking = true;
  runNow(dispatch(element, new events.PointerEvent('click', bubbling)));
  state.clicking = false;
}

function aim(selector) {
  const element = document.querySelector(selector) ?? host.unmodelled(`a click on ${selector}, which matches nothing`);
  const path = [...ancestry(element), globalThis];
  const heard = incidental.find((type) => path.some((target) => hears(target, type)));
  return heard ? host.unmodelled(`the ${heard} event of a real click`) : element;
}

// Cancelling pointerdown suppresses the mouse events of that click.
let suppressed = false;

function* press(element) {
  const down = trusted('PointerEvent', 'pointerdown', { ...real, detail: 0 });
  yield* dispatch(element, down);
  suppressed = down.defaultPrevented;
  if (suppressed) return;
  const mouseDown = trusted('MouseEvent', 'mousedown', real);
  if (isClickable(element)) yield* dispatch(element, mouseDown);
  if (!mouseDown.defaultPrevented) yield* require('focus').press(element);
}

function* release(element) {
  if (!element.isConnected) host.unmodelled('a real click on an element that is removed while pressed');
  yield* dispatch(element, trusted('PointerEvent', 'pointerup', { ...real, detail: 0 }));
  if (!suppressed && isClickable(element)) yield* dispatch(element, trusted('MouseEvent', 'mouseup', real));
}

const click = (element) => dispatch(element, trusted('PointerEvent', 'click', real));

Object.assign(exports, { activate, simulate, aim, press, release, isClickable, click });
