// Carries a task's context, which scheduler.yield inherits, to the microtasks that are registered in it.

const { defineProperty } = Object;
const { apply } = Reflect;
const { context: current, enterContext, queueMicrotask } = host;
const { then } = Promise.prototype;

function carry(handler) {
  const context = current();
  if (!context || typeof handler !== 'function') return handler;
  return (...args) => {
    enterContext(context);
    return handler(...args);
  };
}

host.queueMicrotask = (callback) => queueMicrotask(carry(callback));
Object.assign(Promise.prototype, {
  then(onFulfilled, onRejected) { return apply(then, this, [carry(onFulfilled), carry(onRejected)]); },
});

// Lowered code calls these on either side of an await.
defineProperty(globalThis, '__evbench_context', { value: current });
defineProperty(globalThis, '__evbench_resume', {
  value(context, result) {
    enterContext(context);
    return result;
  },
});
