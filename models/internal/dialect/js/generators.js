// Async generators, tick for tick as in V8. A lowered one is an empty native shell around
// a plain generator, its body, which yields a Signal for anything other than a simple yield.
(function (has, { asyncIterator, isObject, noThrowMethod, promise, result, wait }) {
  const { apply, getPrototypeOf } = Reflect;
  const awaitsReturnTwice = has('delegateAwaitsReturnTwice');
  const delegateSkipsAwait = has('delegateSkipsAwait');
  const delegateDropsRejectedReturn = has('delegateDropsRejectedReturn');

  const prototype = getPrototypeOf(async function* () {}).prototype;
  const methodsOf = (object) => ({ next: object.next, return: object.return, throw: object.throw });
  const shellMethods = methodsOf(prototype);
  const bodyMethods = methodsOf(getPrototypeOf(function* () {}).prototype);

  class Signal {
    #isSignal;

    // kind is 'await', 'return', or 'delegate': a yield that is resumed with { method, value }.
    constructor(kind, value) {
      this.kind = kind;
      this.value = value;
    }

    static from(yielded) {
      return isObject(yielded) && #isSignal in yielded ? yielded : new Signal('yield', yielded);
    }
  }

  // Serves the calls of next, return and throw on one generator, oldest first.
  class Driver {
    #body; // null once it has finished
    #oldest = null;
    #newest = null;
    #delegating = false;

    constructor(body) {
      this.#body = body;
    }

    request(method, value) {
      return promise((resolve, reject) => {
        const request = { method, value, resolve, reject, later: null };
        if (this.#oldest) {
          this.#newest = this.#newest.later = request;
        } else {
          this.#oldest = this.#newest = request;
          this.#serve();
        }
      });
    }

    #serve() {
      while (this.#oldest) {
        const { method, value } = this.#oldest;
        if (method === 'return') return this.#awaitReturn(value);
        if (this.#body) return this.#resume(method, value);
        if (method === 'throw') this.#shift().reject(value);
        else this.#shift().resolve({ value: undefined, done: true });
      }
    }

    #shift() {
      const request = this.#oldest;
      this.#oldest = request.later;
      return request;
    }

    #answer(value, done) {
      this.#shift().resolve({ value, done });
      this.#serve();
    }

    #fail(error) {
      this.#body = null;
      this.#shift().reject(error);
      this.#serve();
    }

    #awaitReturn(operand) {
      if (!this.#body) {
        wait(operand, (value) => this.#answer(value, true), (error) => this.#fail(error));
        return;
      }
      const onRejection = this.#delegating && delegateDropsRejectedReturn ? 'next' : 'throw';
      wait(operand, (value) => this.#resume('return', value), (error) => this.#resume(onRejection, error));
    }

    #resume(method, value) {
      if (this.#delegating) this.#run('next', { method, value });
      else this.#run(method, value);
    }

    #run(method, input) {
      let step;
      try {
        step = apply(bodyMethods[method], this.#body, [input]);
      } catch (error) {
        this.#fail(error);
        return;
      }
      if (step.done) {
        this.#body = null;
        this.#answer(step.value, true);
        return;
      }
      const { kind, value } = Signal.from(step.value);
      const raise = (error) => this.#resume('throw', error);
      this.#delegating = kind === 'delegate';
      if (kind === 'return') this.#run('return', value);
      else if (kind === 'await') wait(value, (settled) => this.#run('next', settled), raise);
      else if (this.#delegating && delegateSkipsAwait) this.#answer(value, false);
      else wait(value, (settled) => this.#answer(settled, false), raise);
    }
  }

  const pause = (value) => new Signal('await', value);

  function* delegate(iterable) {
    const iterator = asyncIterator(iterable);
    const { next } = iterator;
    for (let method = 'next', value; ;) {
      const call = method === 'next' ? next : iterator[method];
      if (call == null && method === 'return') yield new Signal('return', awaitsReturnTwice ? yield pause(value) : value);
      if (call == null && method === 'throw') {
        if (iterator.return != null) result(yield pause(iterator.return()));
        throw noThrowMethod();
      }
      const step = result(yield pause(apply(call, iterator, [value])));
      if (step.done && method === 'return') yield new Signal('return', step.value);
      if (step.done) return step.value;
      ({ method, value } = yield new Signal('delegate', step.value));
    }
  }

  // A shell does not exist yet when its body is created, so the two meet at the first request:
  // the shell's only statement hands its body over. Generators that were not lowered stay native.
  const drivers = new WeakMap();
  let bodiesWaiting = 0;
  let handedOver = null;

  function request(generator, method, value) {
    if (!drivers.has(generator) && isObject(generator) && (method === 'next' || bodiesWaiting > 0)) {
      let body = null; // return and throw end a generator that has not started
      if (method === 'next') {
        const nativeAnswer = apply(shellMethods.next, generator, [value]);
        [body, handedOver] = [handedOver, null];
        if (!body) {
          drivers.set(generator, null);
          return nativeAnswer;
        }
        bodiesWaiting--;
      }
      drivers.set(generator, new Driver(body));
    }
    return drivers.get(generator)?.request(method, value) ?? apply(shellMethods[method], generator, [value]);
  }

  for (const method of ['next', 'return', 'throw']) {
    prototype[method] = { [method](value) { return request(this, method, value); } }[method];
  }

  return {
    create(bodyFunction, self, args) {
      const body = apply(bodyFunction, self, args);
      bodiesWaiting++;
      return body;
    },
    begin(body) {
      handedOver = body;
    },
    // Stands where the body's super looks, and passes each access on to the shell's super.
    parent: (get, set) => new Proxy({}, {
      get: (_, key) => get(key),
      set(_, key, value) {
        set(key, value);
        return true;
      },
    }),
    delegate,
    pause,
    resumed: (value) => value,
  };
})
