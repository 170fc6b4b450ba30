// Work of V8's own can wake the poll phase, and an unreferenced immediate then runs at once.
setImmediate(() => setTimeout(() => console.log('short timer'), 1)).unref();
setTimeout(() => console.log('long timer'), 100);
