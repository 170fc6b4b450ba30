// events.once and events.on: events as promises and as async iterators.

const { abortedBy, invalidArgType, validateAbortSignal } = require('internal/errors');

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

// Sends a source's errors and a signal's abort to fail; returns the functions that undo that.
function watchFailures(source, type, signal, fail, once) {
  const stops = [];
  if (type !== 'error' && typeof source.on === 'function') stops.push(listen(source, 'error', fail, once));
  if (signal) stops.push(onAbort(signal, () => fail(abortedBy(signal))));
  return stops;
}

function checkSignal(signal) {
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortedBy(signal);
}

// Returning a promise from an async function costs the two extra jobs that Node's takes.
async function once(source, type, options) {
  checkSignal(options?.signal);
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

function on(source, type, options = {}) {
  checkSignal(options.signal);
  if (options.highWaterMark ?? options.highWatermark) host.unmodelled('events.on with highWaterMark');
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

  const stops = [
    listen(source, type, (...args) => (readers.length > 0 ? readers.shift().resolve(step(args, false)) : events.push(args))),
    ...watchFailures(source, type, options.signal, fail),
    ...((host.has('eventsOnCloseOption') && options.close) || []).map((name) => listen(source, name, close)),
  ];

  return {
    [Symbol.asyncIterator]() { return this; },
    next() {
      if (events.length > 0) return Promise.resolve(step(events.shift(), false));
      if (!failure) return closed ? close() : new Promise((resolve, reject) => { readers.push({ resolve, reject }); });
      const rejection = Promise.reject(failure);
      failure = null;
      return rejection;
    },
    return: close,
    throw: fail,
  };
}

module.exports = { once, on, onAbort };
