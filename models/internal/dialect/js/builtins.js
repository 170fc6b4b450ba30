/* global __evbench */
// Gives a new realm V8's built-ins. It runs for every schedule, so anything long lives in __evbench.
(function (has, unmodelled, noteLocalized, firstUse) {
  const { defineProperty, getPrototypeOf, keys } = Object;
  const define = (owner, name, value) => defineProperty(owner, name, { value, writable: true, configurable: true });
  const installed = new Set();
  const install = (owner, methods) => keys(methods).forEach((name) => installed.add(define(owner, name, methods[name])[name]));
  const remove = (owner, names) => names.split(' ').forEach((name) => delete owner[name]);
  const refuse = (owner, prefix, names) => names.split(' ').forEach((name) => defineProperty(owner, name, {
    get: () => unmodelled(prefix + name),
    set: (value) => define(owner, name, value),
    configurable: true,
  }));

  // A stack overflow is a RangeError.
  const overflow = globalThis.InternalError.prototype;
  Object.setPrototypeOf(overflow, RangeError.prototype);
  remove(overflow, 'constructor name');
  remove(globalThis, 'InternalError');
  remove(Function.prototype, 'fileName lineNumber columnNumber');
  remove(Set, 'groupBy');

  // The engine frees a target at once. V8 keeps it until a full collection, which short programs never reach.
  const kept = [];
  define(globalThis, 'WeakRef', new Proxy(WeakRef, {
    construct(Native, args, Subclass) {
      const reference = Reflect.construct(Native, args, Subclass);
      kept.push(args[0]);
      return reference;
    },
  }));

  const { register } = FinalizationRegistry.prototype;
  install(FinalizationRegistry.prototype, {
    register(target, ...rest) {
      kept.push(target);
      return register.call(this, target, ...rest);
    },
  });

  const { sort } = Array.prototype;
  const { stringify } = JSON;
  const localized = (name) => function (...args) {
    firstUse?.('locale');
    const result = __evbench[name](this, ...args) ?? unmodelled('Intl');
    if (args[0] === undefined && typeof result === 'string') noteLocalized?.(result);
    return result;
  };
  install(JSON, {
    stringify(value, replacer, space) {
      try {
        return stringify(value, replacer, space);
      } catch (error) {
        throw __evbench.describeCircle(error, stringify, value, replacer);
      }
    },
  });
  const sourceOf = Function.prototype.toString;
  install(Function.prototype, {
    toString() {
      const source = installed.has(this) ? `function ${this.name}() { [native code] }` : sourceOf.call(this);
      if (source.endsWith('() {\n    [native code]\n}')) return source.replace(/^function bound .*\(/, 'function (').replace(/\n */g, ' ');
      // Lowering puts what it adds between two comments, the first of which holds what was there. A function can end before the second.
      return source.includes('/*evbench:') ? source.replace(/ \/\*evbench:(\w*)\*\/.*?(\/\*:evbench\*\/|$)/g, '$1') : source;
    },
  });
  define(globalThis, '__evbench_refuse', unmodelled);
  Error.stackTraceLimit = 10;
  install(Error, { captureStackTrace(target, above) { __evbench.captureStack(target, above); } });
  install(Promise, { any(iterable) { return __evbench.any(this, iterable); } });
  install(Array, { fromAsync(...args) { return __evbench.fromAsync(this, args); } });
  install(Array.prototype, { sort(compare) { return compare && __evbench.sortShort(this, compare) || sort.call(this, compare); } });
  install(String.prototype, { localeCompare: localized('collate') });
  install(Number.prototype, { toLocaleString: localized('formatNumber') });
  install(BigInt.prototype, { toLocaleString: localized('formatNumber') });
  install(Date.prototype, {
    toLocaleString: localized('formatDateTime'),
    toLocaleDateString: localized('formatDate'),
    toLocaleTimeString: localized('formatTime'),
  });
  refuse(Atomics, 'Atomics.', 'wait waitAsync');
  refuse(RegExp, 'RegExp.', '$1 $2 $3 $4 $5 $6 $7 $8 $9 lastMatch');

  if (has('usingDeclarations')) {
    install(Symbol, { dispose: Symbol('Symbol.dispose'), asyncDispose: Symbol('Symbol.asyncDispose') });
    defineProperty(globalThis, 'SuppressedError', { get: () => __evbench.SuppressedError, set: (value) => define(globalThis, 'SuppressedError', value), configurable: true });
  } else if (has('disposeSymbols')) {
    install(Symbol, { dispose: Symbol.for('nodejs.dispose'), asyncDispose: Symbol.for('nodejs.asyncDispose') });
  }
  if (!has('beyondNode26')) remove(Math, 'sumPrecise');
  if (!has('builtins26')) {
    remove(Iterator, 'concat');
    remove(Map.prototype, 'getOrInsert getOrInsertComputed');
    remove(WeakMap.prototype, 'getOrInsert getOrInsertComputed');
    remove(Uint8Array, 'fromBase64 fromHex');
    remove(Uint8Array.prototype, 'toBase64 toHex setFromBase64 setFromHex');
  }
  if (!has('builtins24')) {
    remove(globalThis, 'Float16Array');
    remove(Error, 'isError');
    remove(RegExp, 'escape');
    remove(Math, 'f16round');
  }
  if (!has('promiseTry')) remove(Promise, 'try');
  if (!has('builtins22')) {
    remove(Promise, 'withResolvers');
    remove(Array, 'fromAsync');
    remove(Object, 'groupBy');
    remove(Map, 'groupBy');
    remove(Set.prototype, 'union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom');
    remove(getPrototypeOf(getPrototypeOf([].keys())), 'drop every filter find flatMap forEach map reduce some take toArray');
    remove(globalThis, 'Iterator');
  }
  if (!has('arrayCopies')) remove(Array.prototype, 'toReversed toSorted toSpliced with');
  if (!has('promiseAny')) remove(Promise, 'any');
  if (!has('promiseAllSettled')) remove(Promise, 'allSettled');
})
