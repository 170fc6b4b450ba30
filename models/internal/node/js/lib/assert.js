const { AssertionError } = require('internal/assertion_error');
const { isDeepEqual, isEqual } = require('internal/equality');
const { coded, invalidArgType, onlyIf, validateFunction } = require('internal/errors');
const { inspect } = require('internal/format');

const nothingThrown = Symbol('nothing thrown');

function raise(details) {
  throw details.message instanceof Error ? details.message : new AssertionError(details);
}

function ok(value, message) {
  // Without a message Node quotes the call from the program's source.
  if (!value) raise({ message, actual: value, expected: true, operator: '==', inexact: message === undefined || message === null });
}

const comparison = (operator, test, wanted) => (...args) => {
  const [actual, expected, message] = args;
  if (args.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
  if (test(actual, expected) !== wanted) raise({ message, actual, expected, operator });
};
const loosely = (a, b) => isEqual(a, b, false);
const deeply = (strict) => (a, b) => isDeepEqual(a, b, strict);

const matcher = (operator, wanted, complaint) => (actual, expected, message) => {
  if (!(expected instanceof RegExp)) throw invalidArgType('regexp', 'an instance of RegExp', expected);
  if (typeof actual === 'string' && expected.test(actual) === wanted) return;
  const generated = `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`;
  raise({ message: message || generated, generatedMessage: !message, actual, expected, operator, inexact: typeof actual !== 'string' });
};

// expected is a pattern, a class, a function that approves, or an object of properties.
function fits(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return !Object.prototype.isPrototypeOf.call(Error, expected) && expected.call({}, error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  onlyIf(keys.length > 0, 'assert.throws');
  return Object(error) === error && keys.every((key) => (typeof error[key] === 'string' && expected[key] instanceof RegExp
    ? expected[key].test(error[key]) : key in error && isDeepEqual(error[key], expected[key], true)));
}

const splitExpectation = ([expected, message]) => (typeof expected === 'string' ? [undefined, expected] : [expected, message]);

function expectFailure(operator, noun, actual, args) {
  const [expected, message] = splitExpectation(args);
  onlyIf(expected === undefined || expected === null || Object(expected) === expected, `assert.${operator}`);
  onlyIf(typeof args[0] !== 'string' || (args.length === 1 && args[0] !== actual && args[0] !== actual?.message), `assert.${operator}`);
  if (actual === nothingThrown) {
    const detail = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    raise({ message: `Missing expected ${noun}${detail}`, expected, operator });
  }
  if (expected && !fits(actual, expected)) raise({ message, actual, expected, operator, inexact: !message });
}

function expectSuccess(operator, noun, actual, args) {
  const [expected, message] = splitExpectation(args);
  if (actual === nothingThrown) return;
  onlyIf(!expected || typeof expected === 'function' || expected instanceof RegExp, `assert.${operator}`);
  if (expected && !fits(actual, expected)) throw actual;
  raise({ message: `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`, actual, expected, operator });
}

function thrownBy(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
    return nothingThrown;
  } catch (error) {
    return error;
  }
}

async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (typeof promise?.then !== 'function') {
    if (typeof source === 'function') host.unmodelled('assert.rejects with a function that returns no promise');
    throw invalidArgType('promiseFn', 'of type function or an instance of Promise', source);
  }
  try {
    await promise;
    return nothingThrown;
  } catch (error) {
    return error;
  }
}

const methods = {
  AssertionError,
  ok,
  equal: comparison('==', loosely, true),
  notEqual: comparison('!=', loosely, false),
  strictEqual: comparison('strictEqual', Object.is, true),
  notStrictEqual: comparison('notStrictEqual', Object.is, false),
  deepEqual: comparison('deepEqual', deeply(false), true),
  notDeepEqual: comparison('notDeepEqual', deeply(false), false),
  deepStrictEqual: comparison('deepStrictEqual', deeply(true), true),
  notDeepStrictEqual: comparison('notDeepStrictEqual', deeply(true), false),
  match: matcher('match', true, 'did not match'),
  doesNotMatch: matcher('doesNotMatch', false, 'was expected to not match'),
  throws: (fn, ...args) => expectFailure('throws', 'exception', thrownBy(fn), args),
  doesNotThrow: (fn, ...args) => expectSuccess('doesNotThrow', 'exception', thrownBy(fn), args),
  rejects: async (source, ...args) => expectFailure('rejects', 'rejection', await rejectionOf(source), args),
  doesNotReject: async (source, ...args) => expectSuccess('doesNotReject', 'rejection', await rejectionOf(source), args),

  fail(message, ...more) {
    if (more.length > 0) host.unmodelled('assert.fail with several arguments');
    raise({ message: message ?? 'Failed', generatedMessage: message === undefined, operator: 'fail' });
  },

  ifError(actual) {
    if (actual === null || actual === undefined) return;
    const detail = typeof actual.message === 'string' ? actual.message || actual.constructor.name : inspect(actual);
    raise({ message: `ifError got unwanted exception: ${detail}`, actual, expected: null, operator: 'ifError' });
  },
};

const strict = Object.assign((...args) => ok(...args), methods, {
  equal: methods.strictEqual, notEqual: methods.notStrictEqual, deepEqual: methods.deepStrictEqual, notDeepEqual: methods.notDeepStrictEqual,
});
for (const face of [Object.assign(ok, methods), strict]) {
  face.strict = strict;
}
module.exports = ok;
