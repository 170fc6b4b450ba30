// Errors as V8 makes them. Its stack starts with the error's name and message, as they are when it is first read.
// The engine's holds only the frames.
(function (has, otherFrames) {
  const { defineProperty, getOwnPropertyDescriptor } = Object;
  const { toString } = Error.prototype;
  const define = (owner, name, value) => defineProperty(owner, name, { value, writable: true, configurable: true });

  // A real trace goes on into the runtime, and programs pick a frame by its index.
  const runtimeFrames = ['    at callback (node:internal/loop:1:1)', '    at run (node:internal/loop:1:1)'];
  // The other trace names just what the usual one does not, so that any search of it gives the opposite answer.
  const otherTrace = (frames, sought) => {
    const absent = sought.split('\n').filter((text) => !frames.some((frame) => frame.includes(text)));
    return [...frames, ''].map((_, index) => `    at Other.frame${index} (/${absent.splice(0).join(',')}/other${index}.js:${9001 + index}:901)`);
  };

  const format = (error, frames) => [toString.call(error), ...frames].join('\n');

  // What Error.prepareStackTrace is given, read from a line of a trace: https://v8.dev/docs/stack-trace-api
  class CallSite {
    #text;
    #name;
    #file;
    #line;
    #column;
    constructor(frame) {
      this.#text = frame.trim().slice('at '.length);
      [, this.#name, this.#file, this.#line, this.#column] = /^(?:(.*?) \()?(.*?)(?::(\d+):(\d+))?\)?$/.exec(this.#text);
    }

    getFileName() { return this.isNative() ? undefined : this.#file; }
    getScriptNameOrSourceURL() { return this.getFileName(); }
    getLineNumber() { return Number(this.#line) || null; }
    getColumnNumber() { return Number(this.#column) || null; }
    getFunctionName() { return this.#name?.startsWith('<') ? null : this.#name ?? null; }
    getMethodName() { return null; }
    getTypeName() { return null; }
    getPromiseIndex() { return null; }
    getThis() {}
    getFunction() {}
    getEvalOrigin() {}
    isNative() { return this.#file === 'native'; }
    isEval() { return this.#file === '<input>'; }
    isToplevel() { return true; }
    isConstructor() { return false; }
    isAsync() { return false; }
    isPromiseAll() { return false; }
    toString() { return this.#text; }
  }

  // The objects from the one that closes a circle back to itself, each with the key that led to it.
  function findCircle(stringify, root, replacer) {
    const path = [];
    let circle;
    try {
      stringify(root, function (key, found) {
        const value = typeof replacer === 'function' ? replacer.call(this, key, found) : found;
        if (Array.isArray(replacer) && path.length > 0 && !Array.isArray(this) && !replacer.includes(key)) return undefined;
        while (path.length > 0 && path.at(-1).value !== this) path.pop();
        const start = path.findIndex((step) => step.value === value);
        path.push({ value, key: Array.isArray(this) ? `index ${key}` : key === '' ? '<anonymous>' : `property '${key}'` });
        if (start >= 0) circle = path.slice(start);
        return value;
      });
    } catch {
      // It throws at the circle again.
    }
    return circle;
  }

  return {
    // V8 shows the circle that JSON.stringify met: ConstructCircularStructureErrorMessage in
    // https://github.com/v8/v8/blob/main/src/json/json-stringifier.cc
    describeCircle(error, stringify, root, replacer) {
      if (!(error instanceof TypeError) || error.message !== 'circular reference') return error;
      const circle = has('jsonCirclePath') && findCircle(stringify, root, replacer);
      error.message = 'Converting circular structure to JSON';
      if (!circle) return error;
      const object = ({ value }) => `object with constructor '${value.constructor?.name || 'Object'}'`;
      const steps = circle.slice(1, -1).map((step) => `|     ${step.key} -> ${object(step)}`);
      if (steps.length > 3) steps.splice(2, steps.length - 3, '|     ...');
      error.message = [error.message, `--> starting at ${object(circle[0])}`, ...steps, `--- ${circle.at(-1).key} closes the circle`].join('\n    ');
      return error;
    },

    // Lowered code passes an object through here before it touches its stack property.
    withStack(owner) {
      if (typeof owner !== 'object' || owner === null) return owner;
      const own = getOwnPropertyDescriptor(owner, 'stack');
      if (own?.writable && !own.enumerable && typeof own.value === 'string' && own.value.startsWith('    at ')) {
        const usual = [...own.value.trimEnd().split('\n'), ...runtimeFrames].slice(0, Error.stackTraceLimit);
        const sought = usual.length > 0 ? otherFrames?.() : undefined;
        const frames = sought === undefined ? usual : otherTrace(usual, sought);
        const prepare = Error.prepareStackTrace;
        owner.stack = format(owner, frames); // as prepare may read it
        if (typeof prepare === 'function') owner.stack = prepare(owner, frames.map((frame) => new CallSite(frame)));
      }
      return owner;
    },

    captureStack(target, above) {
      const frames = new Error().stack.split('\n');
      const lastHidden = (name) => frames.findIndex((frame) => frame.startsWith(`    at ${name} (`));
      const start = 1 + Math.max(lastHidden('captureStackTrace'), lastHidden(above?.name));
      define(target, 'stack', frames.slice(start).join('\n'));
    },

    // Promise.any. The engine's own rejects with an error that has no message.
    any(Constructor, iterable) {
      let resolve, reject;
      const promise = new Constructor((...settlers) => { [resolve, reject] = settlers; });
      const errors = [];
      let pending = 1;
      const countRejection = () => {
        if (--pending > 0) return;
        const error = new AggregateError(errors, 'All promises were rejected');
        reject(define(error, 'stack', toString.call(error)));
      };
      try {
        const cast = Constructor.resolve;
        for (const item of iterable) {
          const index = errors.push(undefined) - 1;
          let rejected = false;
          pending++;
          cast.call(Constructor, item).then(resolve, (error) => {
            if (rejected) return;
            rejected = true;
            errors[index] = error;
            countRejection();
          });
        }
        countRejection();
      } catch (error) {
        reject(error);
      }
      return promise;
    },
  };
})
