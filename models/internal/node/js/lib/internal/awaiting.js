// events.once and events.on: events as promises and as async iterators.

const { abortedBy, invalidArgType, validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/errors');

// A step of an iteration, with its keys in the order that Node prints them.
const step = (value, done) => (host.has('doneBeforeValue') ? { done, value } : { value, done });

// Listens to an EventEmitter or an EventTarget, and returns the function that stops listening.
function listen(source, type, listener, once = false) {
  if (typeof source.on === 'function') {
    source[once ? 'once' : 'on'](type, listener);
    return () => source.removeListener(type, listener);
  }
  if (typeof source.addEventListener !== 'function') throw invalidArgType('emitter', 'an instance of EventEmitter', source);
  source.addEventListener(type, listener, { once });
  return () => source.removeEventListener(type, listener);
}

// Calls listener when signal aborts, and returns the function that cancels this.
function onAbort(signal, listener) {
  if (!signal.aborted) return listen(signal, 'abort', listener, true);
  queueMicrotask(() => listener());
  return () => {};
}

function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'an instance of AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  return { __proto__: null, [Symbol.dispose]: onAbort(signal, listener) };
}

// Sends a source's errors and a signal's abort to fail; returns the functions that undo that.
function watchFailures(source, type, signal, fail, once) {
  const stops = [];
  if (type !== 'error' && typeof source.on === 'function') stops.push(listen(source, 'error', fail, once));
  if (signal) stops.push(onAbort(signal, () => fail(abortedBy(signal))));
  return stops;
}

function checkOptions(options) {
  if (host.has('eventsCheckOptions')) validateObject(options, 'options');
  const signal = options?.signal;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortedBy(signal);
}

// Returning a promise from an async function costs the two extra jobs that Node's takes.
async function once(source, type, options = {}) {
  checkOptions(options);
  return new Promise((resolve, reject) => {
    const settleWith = (settle) => (result) => {
      stops.forEach((stop) => stop());
      settle(result);
    };
    const stops = [
      listen(source, type, (...args) => settleWith(resolve)(args), true),
      ...watchFailures(source, type, options?.signal, settleWith(reject), true),
    ];
  });
}

// The last argument is for readline, which yields each line by itself and pauses when too many wait.
function on(source, type, options = {}, own = {}) {
  checkOptions(options);
  const high = options.highWaterMark ?? options.highWatermark ?? own.high ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  if (!own.high && high !== Number.MAX_SAFE_INTEGER && !host.has('eventsOnHighWaterMark')) host.unmodelled('events.on with highWaterMark on this release');
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);
  let paused = false;
  const events = [];
  const readers = [];
  let failure = null;
  let closed = false;

  function close() {
    closed = true;
    while (stops.length > 0) stops.pop()();
    for (const reader of readers.splice(0)) reader.resolve(step(undefined, true));
    return Promise.resolve(step(undefined, true));
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = error;
    close();
  }

  function arrived(...all) {
    const args = own.unwraps ? all[0] : all;
    if (readers.length > 0) {
      readers.shift().resolve(step(args, false));
      return;
    }
    if (!paused && events.length >= high) {
      paused = true;
      source.pause();
    }
    events.push(args);
  }

  function take() {
    const args = events.shift();
    if (paused && events.length < low) {
      source.resume();
      paused = false;
    }
    return args;
  }

  const stops = [
    listen(source, type, arrived),
    ...watchFailures(source, type, options.signal, fail),
    ...((host.has('eventsOnCloseOption') && options.close) || []).map((name) => listen(source, name, close)),
  ];

  return {
    [Symbol.asyncIterator]() { return this; },
    next() {
      if (events.length > 0) return Promise.resolve(step(take(), false));
      if (!failure) return closed ? close() : new Promise((resolve, reject) => { readers.push({ resolve, reject }); });
      const rejection = Promise.reject(failure);
      failure = null;
      return rejection;
    },
    return: close,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      fail(error);
    },
  };
}

module.exports = { addAbortListener, once, on, onAbort };
