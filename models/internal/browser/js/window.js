// The global object, and what the loop calls in it. Anything long is loaded on first use.

const { defineProperty, getOwnPropertyDescriptor, hasOwn } = Object;
const { apply } = Reflect;
const window = globalThis;
const evaluate = window.eval;
// Many programs declare a Promise of their own.
host.Promise = Promise;

// Loading events matter only once a listener exists.
host.listening = false;
const page = () => require('page');
const none = [][Symbol.iterator]();
const whenHeard = (name) => (...args) => (host.listening ? page()[name](...args) : none);

const needsArgument = (method, args) => args.length > 0 || require('interface').needArguments(`Failed to execute '${method}' on 'Window'`, 1, args);

function needsFunction(method, args) {
  if (typeof args[0] === 'function') return;
  needsArgument(method, args);
  throw new TypeError(`Failed to execute '${method}' on 'Window': parameter 1 is not of type 'Function'.`);
}

function startTimer(handler, timeout, args, repeats) {
  const code = typeof handler === 'function' ? undefined : `${handler}`;
  if (code === '') return 0;
  const asked = +timeout;
  const run = code ? () => evaluate(code) : () => { apply(handler, window, args); };
  return host.startTimer(run, asked >> 0 > 0 ? asked >> 0 : 0, asked > 0 && asked < Infinity ? asked : 0, repeats);
}

// All callbacks of a frame get one timestamp, a whole frame or more after the last.
let frameTime = -Infinity;
function timestamp(isFirst) {
  const now = host.performanceNow();
  if (isFirst) frameTime = now - frameTime < 16.4 ? frameTime + 16.666 : now;
  return frameTime;
}

Object.assign(window, {
  console: require('internal/console'),
  self: window,
  parent: window,
  frames: window,
  setTimeout(handler, timeout, ...args) { return needsArgument('setTimeout', arguments) && startTimer(handler, timeout, args, false); },
  setInterval(handler, timeout, ...args) { return needsArgument('setInterval', arguments) && startTimer(handler, timeout, args, true); },
  clearTimeout(id) { host.stopTimer(id >> 0); },
  clearInterval(id) { host.stopTimer(id >> 0); },
  queueMicrotask(callback) {
    needsFunction('queueMicrotask', arguments);
    host.queueMicrotask(callback);
  },
  requestAnimationFrame(callback) {
    needsFunction('requestAnimationFrame', arguments);
    return host.requestFrame((isFirst) => { callback(timestamp(isFirst)); });
  },
  cancelAnimationFrame(id) { if (needsArgument('cancelAnimationFrame', arguments)) host.cancelFrame(id >> 0); },
  requestIdleCallback(callback, options) {
    needsFunction('requestIdleCallback', arguments);
    if (options != null && Object(options) !== options) host.unmodelled('requestIdleCallback with options that are no object');
    return host.requestIdle((timedOut) => { callback(new (require('idle').IdleDeadline)(timedOut)); }, options?.timeout >>> 0);
  },
  cancelIdleCallback(id) { if (needsArgument('cancelIdleCallback', arguments)) host.cancelIdle(id >> 0); },
  reportError(error) { if (needsArgument('reportError', arguments)) page().report(error); },
  event: undefined,
});
defineProperty(window, 'window', { value: window, enumerable: true });
defineProperty(window, 'top', { value: window, enumerable: true });
defineProperty(window, 'document', { get: () => require('document').document, enumerable: true });
defineProperty(window, 'location', { get: () => require('lacking').global('location'), set: () => host.unmodelled('location') });
defineProperty(window, Symbol.toStringTag, { value: 'Window', configurable: true });
defineProperty(window, '__evbench_import', { value: (specifier) => page().importModule(host.callerFile(), specifier) });

// A global variable with one of these names turns its value into text.
for (const name of ['name', 'status']) {
  let text = '';
  defineProperty(window, name, { get: () => text, set: (value) => { text = `${value}`; }, enumerable: true, configurable: true });
}

const homes = {
  'internal/clone': 'DOMException',
  abort: 'AbortController AbortSignal',
  document: 'Document',
  element: 'Element HTMLElement',
  event: 'Event CustomEvent MessageEvent ErrorEvent PromiseRejectionEvent ProgressEvent UIEvent MouseEvent PointerEvent KeyboardEvent FocusEvent',
  fetch: 'fetch Response',
  messages: 'structuredClone postMessage MessageChannel MessagePort',
  node: 'Node Text Comment DocumentFragment',
  observer: 'MutationObserver',
  performance: 'performance',
  scheduler: 'scheduler TaskController TaskSignal',
  sheets: 'getComputedStyle',
  target: 'EventTarget addEventListener removeEventListener dispatchEvent',
  xhr: 'XMLHttpRequest',
};
for (const home in homes) {
  for (const name of homes[home].split(' ')) host.lazy(window, name, () => require(home)[name]);
}

for (const name of host.globalNames().split(' ')) {
  if (name.startsWith('on')) {
    const handler = () => getOwnPropertyDescriptor(require('target').defineHandlers({}, [name]), name);
    defineProperty(window, name, {
      get: () => apply(handler().get, window, []),
      set: (value) => apply(handler().set, window, [value]),
      configurable: true,
    });
  } else if (name && !hasOwn(window, name)) {
    defineProperty(window, name, {
      get: () => require('lacking').global(name),
      set: (value) => defineProperty(window, name, { value, writable: true, enumerable: true }),
      configurable: true,
    });
  }
}

// A task of the console's only labels stack traces in the developer tools.
for (const name of ['table', 'dirxml', 'profile', 'profileEnd']) window.console[name] = () => host.unmodelled(`console.${name}`);
window.console.createTask = () => ({ run: (work) => work() });

// React and Preact draw numbers only to name properties of their own, on which no output depends.
const mostNames = 8;
let draws = [];
host.drewForNames = (isForName) => {
  if (draws.length < mostNames) draws = draws.filter((draw) => !isForName(draw));
  if (draws.length === 0) host.forgetDraws();
};
Object.assign(Math, {
  random() {
    const draw = host.random();
    if (draws.length < mostNames && draws.push(draw) && host.callerPackage() === 'preact') host.drewForNames((each) => each === draw);
    return draw;
  },
});

// What is loaded now is shared by every execution.
if (host.has('awaitKeepsContext')) require('context');
if (host.mentions('document')) require('markup');
else if (host.mentions('addEventListener')) require('target');

module.exports = {
  advance: (steps) => steps.next().value,
  build: () => require('document').build(),
  readyStateChanged: whenHeard('readyStateChanged'),
  contentLoaded: whenHeard('contentLoaded'),
  loaded: whenHeard('loaded'),
  elementLoaded: whenHeard('elementLoaded'),
  reportRejection: (promise) => promise.then(undefined, (error) => page().report(error)),
  fillMeta: (meta) => host.lacks(meta, 'import.meta', ['url', 'resolve']),
};
for (const name of ['report', 'unhandledRejection', 'rejectionHandled', 'bareSpecifier']) {
  module.exports[name] = (...args) => page()[name](...args);
}
for (const name of ['aim', 'press', 'release', 'isClickable', 'click']) {
  module.exports[name] = (target) => require('clicks')[name](target);
}
