// A listener that throws does not stop the dispatch; its error surfaces on the next tick.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const target = new EventTarget();
target.addEventListener('ping', () => { throw new Error('one'); }, { once: true });
target.addEventListener('ping', { handleEvent: (event) => { console.log(event.type, event.target === target); event.preventDefault(); } });
console.log(target.dispatchEvent(new Event('ping', { cancelable: true })));
console.log(target.dispatchEvent(new Event('ping')));
