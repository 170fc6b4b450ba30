// What using and await using need at run time: https://tc39.es/proposal-explicit-resource-management/#sec-disposeresources
(function () {
  const hidden = (value) => ({ value, writable: true, configurable: true });

  function SuppressedError(error, suppressed, message) {
    return Object.defineProperties(Reflect.construct(Error, [message], new.target ?? SuppressedError), { error: hidden(error), suppressed: hidden(suppressed) });
  }
  Object.setPrototypeOf(SuppressedError, Error);
  SuppressedError.prototype = Object.create(Error.prototype, { constructor: hidden(SuppressedError), name: hidden('SuppressedError'), message: hidden('') });

  function methodOf(value, key) {
    if (Object(value) !== value) throw new TypeError('An object is expected with `using` declarations');
    const method = value[key];
    if (typeof method !== 'function') throw new TypeError(`${String(key)} is not a function`);
    return method;
  }

  class Scope {
    // Each is {dispose, later}. dispose is missing for an await using of nothing, which still awaits.
    #resources = [];
    #errors = [];
    #owesAwait = false;
    #hasAwaited = false;
    awaited;

    use(value) {
      if (value !== undefined && value !== null) this.#resources.push({ dispose: methodOf(value, Symbol.dispose).bind(value) });
      return value;
    }

    useLater(value) {
      let dispose;
      if (value !== undefined && value !== null) {
        const isAsync = (value[Symbol.asyncDispose] ?? null) !== null;
        const method = methodOf(value, isAsync ? Symbol.asyncDispose : Symbol.dispose).bind(value);
        dispose = isAsync ? method : async () => { method(); };
      }
      this.#resources.push({ dispose, later: true });
      return value;
    }

    fail(error) {
      this.#errors = [this.#errors.length > 0 ? new SuppressedError(error, this.#errors[0], 'An error was suppressed during disposal') : error];
    }

    // Disposes of resources until something must be awaited, and says whether that is so.
    step() {
      for (;;) {
        const next = this.#resources.at(-1);
        if (!next?.later && this.#owesAwait && !this.#hasAwaited) {
          this.#owesAwait = false;
          this.awaited = undefined;
          return true;
        }
        if (!this.#resources.pop()) return false;
        this.#owesAwait ||= !next.dispose;
        try {
          this.awaited = next.dispose?.();
          if (next.later && next.dispose) return (this.#hasAwaited = true);
        } catch (error) {
          this.fail(error);
        }
      }
    }

    close() {
      this.step();
      if (this.#errors.length > 0) throw this.#errors[0];
    }
  }

  return { SuppressedError, scope: () => new Scope() };
})
