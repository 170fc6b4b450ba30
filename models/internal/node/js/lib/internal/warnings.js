// process.emitWarning, and the warnings that Node itself gives about timers and rejections.

const { invalidArgType, validateString } = require('internal/errors');

const given = new Set();

function create(message, type, code, detail) {
  const warning = Object.assign(new Error(message), { name: type || 'Warning' });
  if (code !== undefined) warning.code = code;
  if (typeof detail === 'string') warning.detail = detail;
  return warning;
}

// The type and the code may each be left out before a constructor, which only shortens the stack.
function emitWarning(message, second, third) {
  if (process.noDeprecation && second === 'DeprecationWarning') return;
  const isOptions = typeof second === 'object' && second !== null && !Array.isArray(second);
  const { type, code, detail } = isOptions ? { ...second, type: second.type || 'Warning' } : typeof second === 'function' ? {} : { type: second, code: third };
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined && typeof code !== 'function') validateString(code, 'code');
  const warning = typeof message === 'string' ? create(message, type, typeof code === 'function' ? undefined : code, detail) : message;
  if (!(warning instanceof Error)) throw invalidArgType('warning', 'of type string or an instance of Error', warning);
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  if (isDeprecation && process.throwDeprecation) process.nextTick(() => { throw warning; });
  else process.nextTick(() => { process.emit('warning', warning); });
}

// For a delay that is too long, negative or no number. Only the first is reported every time.
function warnOfDelay(delay) {
  const [name, fault] = delay > 0 ? ['Overflow', 'does not fit into a 32-bit signed integer'] : delay < 0 ? ['Negative', 'is a negative number'] : ['NaN', 'is not a number'];
  if (name !== 'Overflow' && (given.has(name) || !host.has('warnsOfBadDelays'))) return;
  given.add(name);
  process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, `Timeout${name}Warning`);
}

const ORIGIN = 'This error originated either by throwing inside of an async function without a catch block, or by rejecting a promise which was not handled with .catch().';

const isErrorLike = (value) => typeof value === 'object' && value !== null && (Object.hasOwn(value, 'stack') || value instanceof Error);

// As V8 shows a value without running any of the program's code.
function showSafely(value) {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? Function.prototype.toString.call(value) : String(value);
  if (value instanceof Error) return Error.prototype.toString.call(value);
  return value.toString === Object.prototype.toString && value.constructor?.name ? `#<${value.constructor.name}>` : Object.prototype.toString.call(value);
}

// What an unhandled rejection throws.
function rejectionError(reason) {
  if (isErrorLike(reason)) return reason;
  return Object.assign(new Error(`${ORIGIN} The promise rejected with the reason "${showSafely(reason)}".`), { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
}

function warnOfRejection(reason, id) {
  const name = 'UnhandledPromiseRejectionWarning';
  const advice = ' To terminate the node process on unhandled promise rejection, use the CLI flag `--unhandled-rejections=strict` (see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode).';
  const warning = create(`Unhandled promise rejection. ${ORIGIN}${host.has('fatalRejections') ? advice : ''} (rejection id: ${id})`, name);
  try {
    if (isErrorLike(reason)) warning.stack = reason.stack;
    process.emitWarning(isErrorLike(reason) ? reason.stack : showSafely(reason), name);
  } catch {
    process.emitWarning(showSafely(reason), name);
  }
  process.emitWarning(warning);
  if (host.has('fatalRejections') || given.has(name)) return;
  given.add(name);
  process.emitWarning('Unhandled promise rejections are deprecated. In the future, promise rejections that are not handled will terminate the Node.js process with a non-zero exit code.', 'DeprecationWarning', 'DEP0018');
}

function warnOfLateHandler(id) {
  process.emitWarning(Object.assign(create(`Promise rejection was handled asynchronously (rejection id: ${id})`, 'PromiseRejectionHandledWarning'), { id }));
}

module.exports = { emitWarning, rejectionError, warnOfDelay, warnOfLateHandler, warnOfRejection };
