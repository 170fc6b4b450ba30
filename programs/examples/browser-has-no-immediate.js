// setImmediate and process.nextTick are Node's alone, and Object.observe is gone
// from both runtimes. queueMicrotask is the one that they share.
// evbench: runtimes node, chrome
console.log('setImmediate:', typeof setImmediate);
console.log('process:', typeof process);
console.log('Object.observe:', typeof Object.observe);
console.log('queueMicrotask:', typeof queueMicrotask);
