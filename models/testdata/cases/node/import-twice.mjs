const p = Promise.all([import('node:path'), import('node:path')]).then(([a, b]) => console.log('same', a === b));
queueMicrotask(() => console.log('micro'));
const { setTimeout: sleep } = await import('node:timers/promises');
await sleep(1); await p;
console.log('done');
