// events.on buffers what is emitted while the loop body waits.
const { EventEmitter, on } = require('node:events');
const feed = new EventEmitter();
(async () => {
  try {
    for await (const [item] of on(feed, 'item')) {
      console.log('item', item);
      await new Promise(setImmediate);
    }
  } catch (error) {
    console.log('failed', error.message, feed.listenerCount('item'));
  }
})();
feed.emit('item', 'a');
feed.emit('item', 'b');
setImmediate(() => feed.emit('error', new Error('dry')));
on(feed, 'unused').return().then(console.log);
