// Handles that call back again and again: servers and file watchers. Later events queue behind a held one.
const { intercept, onceFor } = require('./bindings');
const context = require('./context');
const holds = require('./holds');
const { begin, ran } = require('./operations');

// holdEvents wraps handle[field]. What is still queued when the handle closes goes to discard.
function holdEvents(what, handle, field, isClosed, discard) {
  const origin = context.projectOrigin();
  const callback = handle[field];
  if (origin === null || typeof callback !== 'function') return;
  const queue = [];
  const options = { keepsAlive: () => !isClosed() && handle.hasRef() };
  let next = begin(what, origin);

  function deliverFirst() {
    const args = queue.shift();
    // Each event gets a callback of its own, so that ticks and promise jobs run between them.
    if (queue.length > 0) holds.soon(deliverFirst);
    if (isClosed()) {
      discard(...args);
      return;
    }
    ran(next);
    next = begin(what, { ...origin, startsTest: false }, {}, next);
    Reflect.apply(callback, handle, args);
  }

  handle[field] = (...args) => {
    if (queue.push(args) === 1 && holds.hold(next, 'done', deliverFirst, options) === null) deliverFirst();
  };
}

function watchFileEvents() {
  const closed = new WeakSet();
  context.onInit(['FSEVENTWRAP'], (watcher) => onceFor(watcher, (prototype) => {
    intercept(prototype, 'start', (handle, _, real) => {
      holdEvents('fs.watch', handle, 'onchange', () => closed.has(handle), () => {});
      return real();
    });
    intercept(prototype, 'close', (handle, _, real) => {
      closed.add(handle);
      return real();
    });
  }));
}

module.exports = { holdEvents, watchFileEvents };
