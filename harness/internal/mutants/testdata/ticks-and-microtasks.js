Promise.resolve().then(() => console.log('microtask'));
process.nextTick(() => console.log('first tick'));
process.nextTick(() => console.log('second tick'));
