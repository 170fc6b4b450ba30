// A MutationObserver is a microtask. It is queued at the first change, and gets
// every change that is made before it runs.
// evbench: runtimes chrome
const list = document.body.appendChild(document.createElement('ul'));
new MutationObserver((records) => console.log('observed', records.length, 'changes')).observe(list, { childList: true });

setTimeout(() => console.log('timer'));
queueMicrotask(() => console.log('microtask queued before the changes'));
list.append(document.createElement('li'));
queueMicrotask(() => console.log('microtask queued between them'));
list.append(document.createElement('li'));
