// The consuming side of async iteration: for await and Array.fromAsync.
// The program may have patched Promise by now, so all waiting is done with the await operator.
(function (has) {
  const { apply, construct, defineProperty, getPrototypeOf } = Reflect;
  const NativePromise = getPrototypeOf((async () => {})()).constructor;
  const oneTickAwait = has('oneTickAwait');
  const closesSyncIterator = has('closesSyncIterator');

  const isObject = (value) => Object(value) === value;
  const promise = (executor) => new NativePromise(executor);
  const awaitable = (value) => (oneTickAwait ? value : promise((resolve) => resolve(value)));

  async function wait(value, onValue, onError) {
    try {
      value = await awaitable(value);
    } catch (error) {
      onError(error);
      return;
    }
    onValue(value);
  }

  function result(value) {
    if (!isObject(value)) throw new TypeError(`Iterator result ${String(value)} is not an object`);
    return value;
  }

  function noThrowMethod() {
    return new TypeError("The iterator does not provide a 'throw' method.");
  }

  // Presents a synchronous iterator as an asynchronous one, which awaits each value.
  function fromSync(iterator) {
    const { next } = iterator;
    const close = () => {
      const method = iterator.return;
      if (method != null) result(apply(method, iterator, []));
    };
    const forward = (method, args, closesOnRejection) => promise((resolve, reject) => {
      const step = result(apply(method, iterator, args));
      const done = Boolean(step.done);
      wait(step.value, (value) => resolve({ value, done }), (error) => {
        try {
          if (closesOnRejection && !done) close();
        } catch {
          // The rejection outranks a failure to close.
        }
        reject(error);
      });
    });
    return {
      next: (...args) => forward(next, args, closesSyncIterator),
      return(...args) {
        const method = iterator.return;
        if (method != null) return forward(method, args, false);
        return promise((resolve) => resolve({ value: args[0], done: true }));
      },
      throw(...args) {
        const method = iterator.throw;
        if (method != null) return forward(method, args, closesSyncIterator);
        return promise(() => {
          if (!closesSyncIterator) throw args[0];
          close();
          throw noThrowMethod();
        });
      },
    };
  }

  function open(iterable, asyncMethod, syncMethod) {
    const method = asyncMethod ?? syncMethod;
    if (typeof method !== 'function') throw new TypeError('value is not async iterable');
    const iterator = apply(method, iterable, []);
    if (!isObject(iterator)) {
      throw new TypeError(`Result of the Symbol.${asyncMethod ? 'asyncIterator' : 'iterator'} method is not an object`);
    }
    return asyncMethod ? iterator : fromSync(iterator);
  }

  function asyncIterator(iterable) {
    const asyncMethod = iterable[Symbol.asyncIterator];
    return open(iterable, asyncMethod, asyncMethod ?? iterable[Symbol.iterator]);
  }

  // The state of one for await statement. Lowered code does the awaiting.
  class Loop {
    again = false; // the body ran to its end, or continued
    continued = false; // tracked only on versions that then close a finished iterator
    #inBody = false;
    #iterator;
    #next;
    #return;

    start(iterable) {
      this.#iterator = asyncIterator(iterable);
      this.#next = this.#iterator.next;
      return this.next();
    }

    next() {
      this.again = false;
      return apply(this.#next, this.#iterator, []);
    }

    // Gives the step's value to a plain for-of, which comes back only if the loop goes on.
    *round(step) {
      if (result(step).done) return;
      const { value } = step;
      this.#inBody = true;
      this.continued = !oneTickAwait;
      yield value;
      this.#inBody = false;
      this.again = true;
    }

    mustClose() {
      if (!this.#inBody && !this.continued) return false;
      this.#inBody = this.continued = false;
      this.#return = this.#iterator.return;
      return this.#return != null;
    }

    close() {
      return apply(this.#return, this.#iterator, []);
    }
  }

  function isConstructor(value) {
    try {
      construct(Object, [], value);
      return true;
    } catch {
      return false;
    }
  }

  async function fromAsync(Target, [items, map, thisArg]) {
    if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
    const create = (...args) => (isConstructor(Target) ? new Target(...args) : []);
    const asyncMethod = items[Symbol.asyncIterator];
    const syncMethod = asyncMethod ?? items[Symbol.iterator];
    let array;
    let count = 0;
    const add = (value) => defineProperty(array, count++, { value, writable: true, enumerable: true, configurable: true });

    if (syncMethod == null) {
      const length = Math.max(0, Math.trunc(items.length) || 0);
      array = create(length);
      while (count < length) {
        const value = await items[count];
        add(map ? await apply(map, thisArg, [value, count]) : value);
      }
    } else {
      array = create();
      const iterator = open(items, asyncMethod, syncMethod);
      const { next } = iterator;
      try {
        for (let step; !result(step = await apply(next, iterator, [])).done;) {
          add(map ? await apply(map, thisArg, [step.value, count]) : step.value);
        }
      } catch (error) {
        // Unlike the standard, V8 closes the iterator after any failure, and again whenever closing rejects.
        let reason = error;
        while (iterator.return != null) {
          let closing;
          try {
            closing = iterator.return();
          } catch {
            await promise(() => {}); // V8 never settles
          }
          try {
            await closing;
            break;
          } catch (rejection) {
            reason = rejection;
          }
        }
        throw reason;
      }
    }
    array.length = count;
    return array;
  }

  return { asyncIterator, awaitable, fromAsync, isObject, loop: () => new Loop(), noThrowMethod, promise, result, wait };
})
