const { Timeout, Immediate } = require('timers');
const { abortedBy, coded, validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('internal/errors');

function validate(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw abortedBy(options.signal);
}

// start is given the function to call, and returns the Timeout or Immediate that will.
function wait(delay, options, Kind, start) {
  try {
    validate(delay, options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { signal, ref = true } = options;
  let cancel;
  const waiting = new Promise((resolve, reject) => {
    const handle = start(resolve);
    if (!ref) handle.unref();
    cancel = () => {
      Kind.clear(handle);
      reject(abortedBy(signal));
    };
  });
  if (!signal) return waiting;
  signal.addEventListener('abort', cancel);
  // Node wraps the promise on both sides of its finally, and each wrapping takes a job.
  const follow = (promise) => new Promise((resolve, reject) => promise.then(resolve, reject));
  return follow(follow(waiting).finally(() => signal.removeEventListener('abort', cancel)));
}

const sleep = (delay, value, options, watched) => wait(delay, options, Timeout,
  (resolve) => new Timeout(resolve, delay, [value], 'setTimeout', watched && !options.signal ? 'sleep' : '', false));

const setTimeout = (delay, value, options = {}) => sleep(delay, value, options, true);

const setImmediate = (value, options = {}) => wait(undefined, options, Immediate, (resolve) => new Immediate(resolve, [value], false));

class Scheduler {
  constructor() { throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor'); }
  wait(delay, options = {}) { return checked(this) && sleep(delay, undefined, options, false); }
  yield() { return checked(this) && setImmediate(); }
}
const scheduler = Object.create(Scheduler.prototype);

function checked(receiver) {
  if (receiver === scheduler) return true;
  throw receiver ? coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Scheduler') : host.unmodelled('a method of scheduler, called on nothing');
}

Object.assign(exports, {
  setTimeout,
  setImmediate,
  setInterval: (delay, value, options = {}) => require('internal/beats')(delay, value, options, validate),
  scheduler,
});
