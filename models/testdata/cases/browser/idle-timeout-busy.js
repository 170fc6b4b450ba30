requestIdleCallback((d) => console.log('idle', d.didTimeout, d.timeRemaining()), { timeout: 10 });
const end = Date.now() + 40;
while (Date.now() < end);
setTimeout(() => console.log('timer'));
