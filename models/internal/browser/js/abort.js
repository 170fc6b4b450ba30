const { trusted } = require('event');
const { expose, failure, typeError } = require('interface');
const target = require('target');

const shared = require('internal/dom_abort')(target, {
  fire: (signal) => target.dispatch(signal, trusted('Event', 'abort')),
  illegal: () => typeError("Failed to construct 'AbortSignal': Illegal constructor"),
  abortError: () => failure('AbortError', 'signal is aborted without reason'),
  timeoutError: () => failure('TimeoutError', 'signal timed out'),
  after(delay, steps) {
    if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) host.unmodelled('AbortSignal.timeout with an invalid delay');
    host.post('timers', 'AbortSignal.timeout', steps(), Math.trunc(delay));
  },
  readSignals(signals) {
    const all = Object(signals) === signals ? [...signals] : [signals];
    return all.every(shared.isSignal) ? all : host.unmodelled('AbortSignal.any of anything but signals');
  },
  abortsTogether: true,
});
expose(shared.AbortSignal, shared.AbortController);

module.exports = shared;
