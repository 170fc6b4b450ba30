// Whether a combined signal is already aborted in its source's listener depends on the version.
const controller = new AbortController();
const either = AbortSignal.any([controller.signal, AbortSignal.timeout(5000)]);
either.onabort = () => console.log('either', either.reason.name, either.reason.message);
controller.signal.addEventListener('abort', () => console.log('source', either.aborted));
console.log(controller);
controller.abort();
console.log(either, either.reason instanceof DOMException, either.reason.code);
