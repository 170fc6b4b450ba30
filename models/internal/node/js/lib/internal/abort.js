// https://github.com/nodejs/node/blob/main/lib/internal/abort_controller.js

const { coded, validateInteger } = require('internal/errors');
const events = require('internal/event_target');

const { defineEventHandler, runNow, showAs, trustedEvent } = events;
const exception = (message, name) => new (require('internal/clone').DOMException)(message, name);

const { AbortController, AbortSignal, isSignal } = require('internal/dom_abort')(events, {
  fire: (signal) => [() => signal.dispatchEvent(trustedEvent('abort'))],
  illegal: () => coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor'),
  abortError: () => exception('This operation was aborted', 'AbortError'),
  timeoutError: () => exception('The operation was aborted due to timeout', 'TimeoutError'),
  after(delay, steps) {
    validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    host.internalTimeout(() => runNow(steps()), delay, false);
  },
  readSignals: (signals) => (Array.isArray(signals) && signals.every(isSignal) ? signals : host.unmodelled('AbortSignal.any of anything but an array of signals')),
  abortsTogether: host.has('dependentSignalsAbortTogether'),
});

defineEventHandler(AbortSignal.prototype, 'abort');
showAs(AbortSignal, ({ aborted }) => ({ aborted }));
showAs(AbortController, ({ signal }) => ({ signal }));

module.exports = { AbortController, AbortSignal };
