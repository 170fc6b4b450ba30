// Deep equality, strict and loose, as assert and util.isDeepStrictEqual define it.

const isObject = (value) => typeof value === 'object' && value !== null;
const tagOf = (value) => Object.prototype.toString.call(value);
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

// Assertions define loose equality as ==, except that NaN equals itself.
const isEqual = (a, b, strict) => Object.is(a, b) || (!strict && a == b);

// What an object holds apart from its enumerable properties.
function contents(value) {
  if (Array.isArray(value)) return [value.length];
  if (value instanceof Error) return [value.name, value.message, ...(host.has('equalityComparesCauses') ? [value.cause, value.errors] : [])];
  if (value instanceof RegExp) return [value.source, value.flags, value.lastIndex];
  if (value instanceof ArrayBuffer) return [new Uint8Array(value)];
  if (value instanceof DataView) return [new Uint8Array(value.buffer, value.byteOffset, value.byteLength)];
  if ([Date, Number, String, Boolean, BigInt, Symbol].some((type) => value instanceof type)) return [value.valueOf()];
  if ([Promise, WeakMap, WeakSet].some((type) => value instanceof type)) host.unmodelled('deep equality of promises or weak collections');
  return tagOf(value) === '[object URL]' ? [value.href] : [];
}

function isDeepEqual(first, second, strict) {
  const comparing = [];
  const keysOf = (value) => (strict ? [...Object.keys(value), ...Object.getOwnPropertySymbols(value).filter((key) => isEnumerable(value, key))] : Object.keys(value));

  function sameMembers(a, b) {
    const unmatched = [...b];
    return a.size === b.size && [...a].every((member) => {
      const index = unmatched.findIndex((other) => same(member, other));
      return index >= 0 && unmatched.splice(index, 1);
    });
  }

  function same(a, b) {
    if (!isObject(a) || !isObject(b)) return !isObject(a) && !isObject(b) && isEqual(a, b, strict);
    if (a === b || comparing.some((pair) => pair[0] === a && pair[1] === b)) return true;
    if (tagOf(a) !== tagOf(b) || (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
    comparing.push([a, b]);
    // A typed array's items are compared as a run, which is far faster than key by key.
    const items = ArrayBuffer.isView(a) ? a.length ?? 0 : 0;
    const keys = keysOf(a);
    const held = contents(b);
    const result = keys.length === keysOf(b).length
      && contents(a).every((item, i) => same(item, held[i]))
      && (items === 0 || (a.length === b.length && a.every((item, i) => isEqual(item, b[i], strict))))
      && keys.slice(items).every((key) => isEnumerable(b, key) && same(a[key], b[key]))
      && (!(a instanceof Map || a instanceof Set) || sameMembers(a, b));
    comparing.pop();
    return result;
  }

  return same(first, second);
}

module.exports = { isEqual, isDeepEqual };
