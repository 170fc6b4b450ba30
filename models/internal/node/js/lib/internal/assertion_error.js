// AssertionError. The model writes only the messages that need neither a long diff nor the program's source.

const { inspect } = require('internal/format');

const headings = { strictEqual: 'Expected values to be strictly equal:', deepStrictEqual: 'Expected values to be strictly deep-equal:' };
const isSimple = (value) => Object(value) !== value && !inspect(value).includes('\n');

const diffOf = (rows) => rows && `\n+ actual - expected\n\n${rows}${host.has('shortestAssertionDiff') ? '\n' : ''}`;

// Arrays and plain objects of primitives, a few levels deep.
function isData(value, depth = 0) {
  if (Object(value) !== value) return true;
  const plain = [Array.prototype, Object.prototype].includes(Object.getPrototypeOf(value));
  return plain && depth < 8 && Object.values(Object.getOwnPropertyDescriptors(value)).every((member) => !member.get && isData(member.value, depth + 1));
}

// What follows the heading for two objects that differ, or undefined.
function objectDifference(actual, expected) {
  if (![actual, expected].every((value) => Object(value) === value && isData(value))) return undefined;
  const [a, b] = [actual, expected].map((value) => inspect(value, { compact: false, customInspect: false, depth: null, sorted: true }));
  return a === b ? undefined : diffOf(require('internal/assertion_diff')(a, b));
}

// The same for two primitives.
function difference(actual, expected) {
  if (!isSimple(actual) || !isSimple(expected)) return undefined;
  const [a, b] = [inspect(actual), inspect(expected)];
  const strings = [actual, expected].filter((value) => typeof value === 'string').length;
  const length = a.length + b.length - (host.has('shortestAssertionDiff') ? 2 * strings : 0);
  if (length <= 12 && (actual !== 0 || expected !== 0)) return `\n\n${a} !== ${b}\n`;
  const shared = a.split('').findIndex((character, i) => character !== b[i]);
  // A shared start gets a caret under the first difference, by rules that vary.
  if (shared < 0 || shared > 2) return undefined;
  return diffOf(`+ ${a}\n- ${b}`);
}

function messageFor({ message, actual, expected, operator }) {
  const given = message !== undefined && message !== null;
  if (!given && /strict/i.test(operator) && !host.has('modernAssertions')) return undefined;
  if (operator in headings && (!given || host.has('assertDiffsAlways'))) {
    const detail = difference(actual, expected) ?? (operator === 'deepStrictEqual' ? objectDifference(actual, expected) : undefined);
    return detail && `${message || headings[operator]}${detail}`;
  }
  if (given) return String(message);
  if (!isSimple(actual) || !isSimple(expected)) return undefined;
  if (operator === 'notStrictEqual' && inspect(actual).length <= 5) return `Expected "actual" to be strictly unequal to: ${inspect(actual)}`;
  return operator === '==' || operator === '!=' ? `${inspect(actual)} ${operator} ${inspect(expected)}` : undefined;
}

class AssertionError extends Error {
  #summary;

  constructor(options) {
    require('internal/errors').validateObject(options, 'options');
    super();
    const { actual, expected, operator, generatedMessage = !options.message } = options;
    const message = options.inexact ? undefined : messageFor(options);
    const hide = (key, descriptor) => Object.defineProperty(this, key, { configurable: true, ...descriptor });
    hide('name', { value: 'AssertionError', writable: true });
    if (message === undefined) {
      for (const key of ['message', 'stack']) hide(key, { get: () => host.unmodelled('the text of this failed assertion') });
      this.#summary = options.message ?? `${inspect(actual)} ${operator} ${inspect(expected)}`;
    } else {
      hide('message', { value: message, writable: true });
      hide('stack', { value: `AssertionError [ERR_ASSERTION]: ${message}\n    at node:assert`, writable: true });
    }
    Object.assign(this, { generatedMessage, code: 'ERR_ASSERTION', actual, expected, operator });
    if (host.has('assertionErrorHasDiff')) this.diff = 'simple';
  }

  [Symbol.for('nodejs.util.inspect.custom')](_, options) { return inspect(this, { ...options, customInspect: false, depth: 0 }); }

  // A summary will do for the report of a dying process, as stderr is no part of an ordering.
  toString() { return `${this.name} [${this.code}]: ${(process._exiting && this.#summary) || this.message}`; }
}

module.exports = { AssertionError };
