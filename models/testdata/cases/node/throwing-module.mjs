process.on('uncaughtException', (e) => console.log('caught', e.message));
setTimeout(() => console.log('still alive'), 5);
Promise.resolve().then(() => console.log('a')).then(() => console.log('b'));
throw new Error('boom');
