const controller = new AbortController();
fetch('/slow', { signal: controller.signal }).then(() => console.log('ok'), (e) => console.log('failed', e.name)).finally(() => console.log('finally'));
Promise.resolve().then(() => console.log('a')).then(() => console.log('b')).then(() => console.log('c'));
controller.abort();
console.log('aborted', controller.signal.aborted);
