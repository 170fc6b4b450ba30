// Node's coded errors, and the argument checks that throw them.

const inspect = (value, options) => require('internal/format').inspect(value, options);
const hide = (object, key, value) => Object.defineProperty(object, key, { value, writable: true, configurable: true });

// An error that prints as Node's own do: `TypeError [CODE]: message`.
function coded(Type, code, message) {
  const error = new Type(message);
  const header = `${Type.name} [${code}]: ${message}`;
  hide(error, 'toString', () => header);
  hide(error, 'stack', `${header}\n    at node:internal/errors`);
  error.code = code;
  return error;
}

class AbortError extends Error {
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

const abortedBy = (signal) => new AbortError(undefined, { cause: signal.reason });

// One error for two failures, the later one first.
function combine(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (Array.isArray(later.errors)) {
    later.errors.push(earlier);
    return later;
  }
  return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
}

function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  const long = typeof value === 'string' && value.length > 28;
  return `type ${typeof value} (${inspect(long ? `${value.slice(0, 25)}...` : value)})`;
}

const role = (name) => (name.includes('.') ? 'property' : 'argument');

// expected completes "must be", as in 'of type string' or 'an instance of Array'.
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${role(name)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${subject} must be ${expected}. Received ${describe(value)}`);
}

function invalidArgValue(name, value, reason = 'is invalid') {
  if (value?._readableState ?? value?._writableState) return unworded(TypeError, 'ERR_INVALID_ARG_VALUE');
  const shown = inspect(value);
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${role(name)} '${name}' ${reason}. Received ${shown.length > 128 ? `${shown.slice(0, 128)}...` : shown}`);
}

function outOfRange(name, range, value) {
  const large = Number.isInteger(value) && Math.abs(value) > 2 ** 32;
  const shown = large ? String(value).replace(/\B(?=(\d{3})+$)/g, '_') : inspect(value);
  return coded(RangeError, 'ERR_OUT_OF_RANGE', `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`);
}

const unknownEncoding = (encoding) => coded(TypeError, 'ERR_UNKNOWN_ENCODING', require('internal/format').format('Unknown encoding: %s', encoding));

function badResult(expected, name, value) {
  return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `Expected ${expected} to be returned from the "${name}" function but got ${describe(value)}.`);
}

// An error whose text cannot be given exactly. Only a program that reads the text is stopped.
const unworded = (Type, code) => host.lacks(coded(Type, code, ''), `the text of this ${code}: error`, ['message', 'stack', 'toString']);

// Stops the model at arguments that it does not handle, such as those for which Node has an error of its own.
function onlyIf(isHandled, api) {
  if (!isHandled) host.unmodelled(`${api} with these arguments`);
}

// Stops the model at any option but those that it handles, and returns the options.
function onlyOptions(options, api, known) {
  const unknown = Object.keys(options).find((key) => options[key] !== undefined && !known.includes(key));
  if (unknown) host.unmodelled(`${api} with the option ${unknown}`);
  return options;
}

const typeValidator = (type) => (value, name) => {
  if (typeof value !== type) throw invalidArgType(name, `of type ${type}`, value);
};
const validateNumber = typeValidator('number');

function validateObject(value, name) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalidArgType(name, 'of type object', value);
}

function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  validateNumber(value, name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

function validateAtLeast(value, name, min) {
  validateNumber(value, name);
  if (!(value >= min)) throw outOfRange(name, `>= ${min}`, value);
}

function validateAbortSignal(signal, name) {
  if (signal !== undefined && (typeof signal !== 'object' || signal === null || !('aborted' in signal))) {
    throw invalidArgType(name, 'an instance of AbortSignal', signal);
  }
}

module.exports = {
  coded, AbortError, abortedBy, badResult, combine, describe, onlyIf, onlyOptions, invalidArgType, invalidArgValue, outOfRange, unknownEncoding, unworded,
  validateFunction: typeValidator('function'), validateString: typeValidator('string'), validateBoolean: typeValidator('boolean'),
  validateNumber, validateObject, validateInteger, validateAtLeast, validateAbortSignal,
};
