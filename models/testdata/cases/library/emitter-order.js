// Listeners run at once, in order, from the list as it stood when emit began.
const EventEmitter = require('node:events');
const bus = new EventEmitter();
const late = () => console.log('late');
bus.on('newListener', (type) => console.log('adding', type));
bus.on('job', () => {
  console.log('first');
  bus.off('job', late);
  process.nextTick(() => console.log('tick', bus.listenerCount('job')));
});
bus.on('job', late);
bus.prependOnceListener('job', (n) => console.log('once', n));
console.log(bus.emit('job', 1), bus.emit('job', 2), bus.emit('other'), bus.eventNames());
try {
  bus.emit('error', 'oops');
} catch (error) {
  console.log(error.code, error.message);
}
console.log(new EventEmitter());
