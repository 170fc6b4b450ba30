// How the process meets errors and how it ends. The loop calls these.

const process = require('process');

const UNSETTLED_AWAIT = 13;
const state = { entryUnsettled: false };

const emit = (...args) => process._events !== undefined && process.emit(...args);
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
  if (emit('uncaughtException', error, origin)) {
    // This keeps the loop turning, so that ticks left behind still run.
    host.setImmediate(() => {}, false);
    return;
  }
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

function unhandledRejection(reason, promise) {
  const mode = host.facts.rejectionMode || (host.has('fatalRejections') ? 'throw' : 'warn');
  if (mode === 'strict') raise(reason);
  if (emit('unhandledRejection', reason, promise) || mode === 'none') return;
  if (mode === 'throw') raise(reason);
  else process.emitWarning(describe(reason), 'UnhandledPromiseRejectionWarning');
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

function raise(reason) {
  if (typeof reason !== 'object' || reason === null || !Object.hasOwn(reason, 'stack') && !(reason instanceof Error)) {
    const shown = typeof reason === 'object' && reason !== null ? `#<${reason.constructor?.name ?? 'Object'}>` : describe(reason);
    reason = Object.assign(new Error('This error originated either by throwing inside of an async function without a catch block, '
      + `or by rejecting a promise which was not handled with .catch(). The promise rejected with the reason "${shown}".`),
    { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
  }
  uncaughtRejection(reason);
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
  state, emit, uncaught, uncaughtRejection, unhandledRejection, exit, exitNow,
  rejectionHandled: (promise) => emit('rejectionHandled', promise),
  variable: (name) => process.env[name] ?? '',
  beforeExit: () => emit('beforeExit', exitCode()),
};
