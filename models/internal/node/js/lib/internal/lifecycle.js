// How the process meets errors and how it ends. The loop calls these.

const process = require('process');

const UNSETTLED_AWAIT = 13;
const state = { entryUnsettled: false, capture: null };

// A program may have replaced process.emit, or called it, or done neither: then there is no listener.
const emit = (...args) => (process._events !== undefined || !Object.getOwnPropertyDescriptor(process, 'emit')?.get) && process.emit(...args);
const exitCode = () => Number(process.exitCode ?? 0);

function describe(error) {
  try {
    return String(error);
  } catch {
    return 'exception';
  }
}

function emitExit(code) {
  if (process._exiting) return;
  process._exiting = true;
  host.exiting();
  emit('exit', code);
}

function uncaught(error, origin = 'uncaughtException') {
  emit('uncaughtExceptionMonitor', error, origin);
  const { capture } = state;
  capture?.(error);
  if (capture || emit('uncaughtException', error, origin)) {
    // This keeps the loop turning, so that ticks left behind still run.
    host.setImmediate(() => {}, false);
    return;
  }
  host.checkInstalled(error);
  const wasExiting = process._exiting;
  if (!wasExiting) process.exitCode = 1;
  try {
    emitExit(1);
  } catch {
    // The first error is the one reported.
  }
  host.complain(`Uncaught ${describe(error)}\n`);
  host.finish(Number(process.exitCode ?? 1));
}

// For errors that reach the process through a promise, where nothing above can catch what a listener throws.
function uncaughtRejection(error) {
  try {
    uncaught(error, 'unhandledRejection');
  } catch {
    host.finish(7);
  }
}

function captureUncaught(callback) {
  const { coded, invalidArgType } = require('internal/errors');
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', 'of type function or null', callback);
  if (callback && state.capture) {
    throw coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active');
  }
  state.capture = callback;
}

// id counts the promises that were rejected while they had no handler.
function unhandledRejection(reason, promise, id) {
  const mode = host.facts.rejectionMode || (host.has('fatalRejections') ? 'throw' : 'warn-unless-heard');
  const raise = () => uncaughtRejection(require('internal/warnings').rejectionError(reason));
  if (mode === 'strict') raise();
  if ((emit('unhandledRejection', reason, promise) && mode !== 'warn') || mode === 'none') return;
  if (mode === 'throw') raise();
  else require('internal/warnings').warnOfRejection(reason, id);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

function rejectionHandled(promise, id) {
  if (!emit('rejectionHandled', promise)) require('internal/warnings').warnOfLateHandler(id);
}

// For a code that is neither an integer nor undefined.
function checkExitCode(code) {
  if (!host.has('checksExitCode')) return code;
  if (code === null) return undefined;
  const number = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code)) ? Number(code) : code;
  require('internal/errors').validateInteger(number, 'code');
  return number;
}

function exit(finally_) {
  const unsettled = state.entryUnsettled && process.exitCode === undefined;
  if (finally_) host.finish(unsettled ? UNSETTLED_AWAIT : exitCode());
  emitExit(unsettled && host.has('unsettledAwaitCode') ? UNSETTLED_AWAIT : exitCode());
}

function exitNow(args) {
  if (args.length) process.exitCode = args[0];
  emitExit(exitCode());
  host.finish(exitCode());
}

module.exports = {
  state, emit, uncaught, uncaughtRejection, unhandledRejection, rejectionHandled, captureUncaught, checkExitCode, exit, exitNow,
  variable: (name) => process.env[name] ?? '',
  beforeExit: () => emit('beforeExit', exitCode()),
};
