// An uncaught error ends only its own task, and is reported at once. A rejection is
// reported by a later task, so a handler that is added before then is still in time.
// evbench: runtimes chrome
for (const type of ['error', 'unhandledrejection']) {
  addEventListener(type, (event) => {
    event.preventDefault();
    console.log(type, (event.error ?? event.reason).message);
  });
}
const rescued = Promise.reject(new Error('rescued'));
Promise.reject(new Error('forgotten'));
setTimeout(() => rescued.catch(() => console.log('handled in time')));
queueMicrotask(() => console.log('microtask'));
throw new Error('thrown');
