process.on('unhandledRejection', () => console.log('unhandled'));
const rejected = Promise.reject(new Error('late'));
Promise.resolve().then(() => rejected.catch(() => console.log('caught')));
