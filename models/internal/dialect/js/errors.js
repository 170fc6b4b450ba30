// Errors as V8 makes them. Its stack starts with the error's name and message, as they are when it is first read.
// The engine's holds only the frames.
(function () {
  const { defineProperty, getOwnPropertyDescriptor } = Object;
  const { toString } = Error.prototype;
  const define = (owner, name, value) => defineProperty(owner, name, { value, writable: true, configurable: true });

  return {
    // Lowered code passes an object through here before it touches its stack property.
    withStack(owner) {
      if (typeof owner !== 'object' || owner === null) return owner;
      const own = getOwnPropertyDescriptor(owner, 'stack');
      if (own?.writable && !own.enumerable && typeof own.value === 'string' && own.value.startsWith('    at ')) {
        const frames = own.value.trimEnd().split('\n').slice(0, Error.stackTraceLimit);
        owner.stack = [toString.call(owner), ...frames].join('\n');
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
