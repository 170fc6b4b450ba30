(function (unmodelled) {
  'use strict';

  const legacyCodes = {
    IndexSizeError: 1, HierarchyRequestError: 3, WrongDocumentError: 4, InvalidCharacterError: 5,
    NoModificationAllowedError: 7, NotFoundError: 8, NotSupportedError: 9, InUseAttributeError: 10,
    InvalidStateError: 11, SyntaxError: 12, InvalidModificationError: 13, NamespaceError: 14,
    InvalidAccessError: 15, TypeMismatchError: 17, SecurityError: 18, NetworkError: 19, AbortError: 20,
    URLMismatchError: 21, QuotaExceededError: 22, TimeoutError: 23, InvalidNodeTypeError: 24, DataCloneError: 25,
  };
  const errorTypes = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
  const TypedArray = Object.getPrototypeOf(Uint8Array);
  const hide = (object, key, value) => Object.defineProperty(object, key, { value, writable: true, configurable: true });

  class DOMException extends Error {
    #name;
    #message;

    constructor(message = '', options = 'Error') {
      super();
      const detailed = typeof options === 'object' && options !== null;
      this.#name = String(detailed ? options.name ?? 'Error' : options);
      this.#message = String(message);
      if (detailed && 'cause' in options) hide(this, 'cause', options.cause);
      hide(this, 'stack', `${Error.prototype.toString.call(this)}\n    at new DOMException (native)`);
    }

    get name() { return this.#name; }
    get message() { return this.#message; }
    get code() { return legacyCodes[this.#name] ?? 0; }
    get [Symbol.toStringTag]() { return 'DOMException'; }
  }

  function refuse(description) {
    throw new DOMException(`${description} could not be cloned.`, 'DataCloneError');
  }

  // A copy of value without the values it holds.
  function shell(value, copy) {
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value.source, value.flags);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof DataView) return new DataView(copy(value.buffer), value.byteOffset, value.byteLength);
    if (value instanceof TypedArray) return new globalThis[value[Symbol.toStringTag]](copy(value.buffer), value.byteOffset, value.length);
    if (value instanceof DOMException) return new DOMException(value.message, value.name);
    if (value instanceof Error) return hide(new (errorTypes[value.name] ?? Error)(value.message), 'stack', value.stack);
    if ([Number, String, Boolean, BigInt].some((type) => value instanceof type)) return Object(value.valueOf());
    const opaque = [Promise, WeakMap, WeakSet].find((type) => value instanceof type);
    if (opaque) refuse(`#<${opaque.name}>`);
    const tag = value[Symbol.toStringTag];
    if (tag !== undefined) unmodelled?.(`cloning a ${String(tag)}`);
    return {};
  }

  function structuredClone(root, options) {
    const copies = new Map();
    function copy(value) {
      if (typeof value === 'function' || typeof value === 'symbol') refuse(String(value));
      if (typeof value !== 'object' || value === null) return value;
      if (copies.has(value)) return copies.get(value);
      const twin = shell(value, copy);
      copies.set(value, twin);
      if (twin instanceof Map) value.forEach((item, key) => twin.set(copy(key), copy(item)));
      else if (twin instanceof Set) value.forEach((item) => twin.add(copy(item)));
      else if (twin instanceof Error && 'cause' in value) hide(twin, 'cause', copy(value.cause));
      else if (Array.isArray(twin) || twin.constructor === Object) {
        for (const key of Object.keys(value)) {
          Object.defineProperty(twin, key, { value: copy(value[key]), writable: true, enumerable: true, configurable: true });
        }
      }
      return twin;
    }

    const result = copy(root);
    for (const item of options?.transfer ?? []) {
      if (item instanceof ArrayBuffer && item.transfer) item.transfer();
      else unmodelled?.('transferring anything but an ArrayBuffer');
    }
    return result;
  }

  return { structuredClone, DOMException };
})
