globalThis.console = require('internal/console');
globalThis.queueMicrotask = host.queueMicrotask;
globalThis.setTimeout = (callback, delay, ...args) => host.startTimer(() => callback(...args), Math.max(delay | 0, 0));
