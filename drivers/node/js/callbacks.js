// Wrappers that mark timers, immediates, file calls and prints, and pass each call through.
const { Op, Kind, mark, discard } = require('./record');
const settings = require('./settings');
const { capture } = require('./sites');
const { wrap } = require('./wrap');

const FILE_CALLS = ['readFile', 'writeFile', 'appendFile', 'stat', 'readdir'];
const { apply } = Reflect;
const { then } = Promise.prototype;

// A delay injector may spend time before and after each mark. A default trial has none.
let injector = null;
let calls = 0;
let insideConsole = false;
const timerCalls = new WeakMap();

function stamp(op, call) {
  if (injector !== null) injector.before(op, call);
  mark(op, call.kind, call.id, 0);
  if (injector !== null) injector.after(op, call);
}

function arm(op, call, real, self, args) {
  if (injector !== null) injector.before(op, call);
  mark(op, call.kind, call.id, call.asked, call.site);
  call.site = undefined;
  let threw = true;
  try {
    const result = apply(real, self, args);
    threw = false;
    return result;
  } finally {
    if (threw) discard(call.id);
    if (injector !== null) injector.after(op, call, threw);
  }
}

const newCall = (kind, asked) => ({ kind, id: calls++, asked, site: capture() });

function bracket(call, callback) {
  const name = typeof callback.name === 'string' ? callback.name : '';
  return {
    [name](...args) {
      stamp(Op.enter, call);
      try {
        return apply(callback, this, args);
      } finally {
        stamp(Op.leave, call);
      }
    },
  }[name];
}

// delayOf converts args[at] once, so that a valueOf runs as often as it would have.
function delayOf(args, at) {
  if (typeof args[at] === 'object' && args[at] !== null) args[at] *= 1;
  return typeof args[at] === 'symbol' ? 0 : Number(args[at]);
}

const timer = (real) => function (...args) {
  if (typeof args[0] !== 'function') return apply(real, this, args);
  const call = newCall(Kind.timer, delayOf(args, 1));
  args[0] = bracket(call, args[0]);
  const timeout = arm(Op.arm, call, real, this, args);
  if (settings.mentions.refresh && typeof timeout === 'object') watchRefresh(timeout, call);
  return timeout;
};

function watchRefresh(timeout, call) {
  const prototype = Object.getPrototypeOf(timeout);
  timerCalls.set(timeout, call);
  if (timerCalls.has(prototype)) return;
  timerCalls.set(prototype, undefined);
  wrap(prototype, 'refresh', (real) => function (...args) {
    const known = timerCalls.get(this);
    return known === undefined ? apply(real, this, args) : arm(Op.rearm, known, real, this, args);
  });
}

const immediate = (real) => function (...args) {
  if (typeof args[0] !== 'function') return apply(real, this, args);
  const call = newCall(Kind.immediate, 0);
  args[0] = bracket(call, args[0]);
  return arm(Op.arm, call, real, this, args);
};

const file = (real) => function (...args) {
  const last = args.length - 1;
  if (last < 1 || typeof args[last] !== 'function') return apply(real, this, args);
  const call = newCall(Kind.file, 0);
  args[last] = bracket(call, args[last]);
  return arm(Op.arm, call, real, this, args);
};

// A sleep has no callback. The first reaction to its promise stands in for one.
const sleep = (real) => function (...args) {
  const [delay, , options] = args;
  if (options && options.signal !== undefined) return apply(real, this, args);
  const call = newCall(Kind.sleep, typeof delay === 'number' || typeof delay === 'string' ? Number(delay) : 0);
  const promise = arm(Op.arm, call, real, this, args);
  const usual = (delay === undefined || typeof delay === 'number') && options === undefined;
  if (usual || require('util').inspect(promise).includes('<pending>')) {
    apply(then, promise, [bracket(call, () => {})]);
  } else {
    discard(call.id);
  }
  return promise;
};

const printing = { kind: 0, id: 0 };
const print = (real) => function (...args) {
  const result = apply(real, this, args);
  if (!insideConsole) stamp(Op.print, printing);
  return result;
};

const printsThroughLog = (real) => function (...args) {
  const outer = insideConsole;
  insideConsole = true;
  try {
    return apply(real, this, args);
  } finally {
    insideConsole = outer;
  }
};

function watchSleep() {
  try {
    wrap(require('timers/promises'), 'setTimeout', sleep);
    return true;
  } catch {
    return false; // Node has the module from version 15.
  }
}

// watch installs the wrappers and returns the kinds that they cover.
function watch() {
  const wrappers = { setTimeout: timer, setInterval: timer, setImmediate: immediate };
  for (const name of Object.keys(wrappers)) {
    wrap(global, name, wrappers[name]);
    if (settings.mentions.timers) require('timers')[name] = global[name];
  }
  if (settings.mentions.files) for (const name of FILE_CALLS) wrap(require('fs'), name, file);
  for (const name of ['log', 'info', 'debug']) wrap(console, name, print);
  for (const name of settings.consoleMethods) wrap(console, name, printsThroughLog);
  const kinds = [Kind.script, Kind.timer, Kind.immediate, Kind.file];
  return settings.mentions.sleep && watchSleep() ? [...kinds, Kind.sleep] : kinds;
}

// warm runs the wrappers over stand-ins, so that compiling them delays no real call.
function warm() {
  const nothing = () => {};
  const atOnce = (callback) => callback();
  timer(atOnce)(nothing, 0);
  immediate(atOnce)(nothing);
  if (settings.mentions.files) file((path, callback) => callback())('', nothing);
  print(nothing)('');
}

function injectDelays(chosen) {
  injector = chosen;
}

module.exports = { watch, warm, injectDelays };
