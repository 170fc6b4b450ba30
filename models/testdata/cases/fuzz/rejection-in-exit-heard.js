// An unhandledRejection listener hears of a promise that an exit listener rejects.
process.on('unhandledRejection', (error) => console.log('unhandled', error.message));
process.on('exit', () => {
  Promise.reject(new Error('too late'));
  queueMicrotask(() => console.log('microtask'));
});
