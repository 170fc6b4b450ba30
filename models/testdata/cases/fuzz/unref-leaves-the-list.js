// Node 10 gives an unreferenced timer a handle of its own, apart from the list of its delay.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
setTimeout(() => console.log('first'), 20);
setTimeout(() => console.log('unreferenced'), 20).unref();
setTimeout(() => console.log('third'), 20);
setTimeout(() => {}, 60);
spin(30);
