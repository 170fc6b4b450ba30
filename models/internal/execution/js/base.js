// What every realm starts with: the library's require, V8's built-ins, and the model's clock and dice.
(function (host) {
  'use strict';
  const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;
  const { construct } = Reflect;
  const define = (owner, name, value, enumerable = false) =>
    defineProperty(owner, name, { value, enumerable, writable: true, configurable: true });

  const modules = { __proto__: null };
  function require(name) {
    if (!modules[name]) {
      const module = (modules[name] = { exports: {} });
      host.uncounted(() => {
        const body = host.load(name);
        if (body) body(require, module, module.exports, host);
        else module.exports = host.lackingModule(name);
        host.moduleLoaded?.(name, module.exports);
      });
    }
    return modules[name].exports;
  }

  // Defines a property that is made when it is first read.
  host.lazy = (owner, name, make, enumerable = false) => defineProperty(owner, name, {
    get: () => define(owner, name, host.uncounted(make), enumerable)[name],
    set: (value) => define(owner, name, value, enumerable),
    enumerable,
    configurable: true,
  });

  // Reading one of these names stops the model, which lacks that API.
  host.lacks = (owner, prefix, names) => {
    for (const name of names) {
      defineProperty(owner, name, {
        get: () => host.unmodelled(prefix ? `${prefix}.${name}` : name),
        set(value) { define(this, name, value, true); },
        configurable: true,
      });
    }
    return owner;
  };

  // Lowered code passes an object through here before it touches its message property.
  const { isError } = Error;
  const plainError = Error.prototype;
  define(globalThis, '__evbench_message', (owner) => {
    const own = isError(owner) && getPrototypeOf(owner) !== plainError && getOwnPropertyDescriptor(owner, 'message');
    if (own?.writable && typeof own.value === 'string') defineProperty(owner, 'message', { value: host.reword(own.value) });
    return owner;
  });

  host.load('builtins')(host.has, host.unmodelled, host.localized, host.firstUse);
  host.lazy(globalThis, '__evbench', () => host.load('runtime')(host.has, host.otherFrames));
  define(globalThis, '__evbench_counted', host.skipCounting);

  // A probe records Date.now and performance.now, and no other way to read the time.
  const [WALL, PERFORMANCE] = [0, 1];
  host.performanceNow = () => host.readClock(PERFORMANCE, true);
  host.elapsed = () => host.readClock(PERFORMANCE, false);
  const EngineDate = Date;
  const ModelDate = function Date(...args) {
    if (!new.target) return String(new EngineDate(host.readClock(WALL, false)));
    return construct(EngineDate, args.length ? args : [host.readClock(WALL, false)], new.target);
  };
  ModelDate.prototype = EngineDate.prototype;
  setPrototypeOf(ModelDate, EngineDate);
  define(EngineDate, 'now', () => host.readClock(WALL, true));
  define(EngineDate.prototype, 'constructor', ModelDate);
  define(globalThis, 'Date', ModelDate);
  define(Math, 'random', host.random);
  return require;
})
