// Runs ahead of a worker's script, and holds a shared lock while the worker has work: a timer that is set,
// or a script or a message that it is busy with. work.js waits for the lock. Chrome frees it when a worker ends.
(function (lock) {
  const { apply } = Reflect;
  const request = navigator.locks.request.bind(navigator.locks);
  const timers = new Map();

  // Chrome grants the lock at once, but a worker can give it back only between two tasks.
  function hold() {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    request(lock, { mode: 'shared' }, () => released);
    return release;
  }

  function forget(id) {
    timers.get(id)?.();
    timers.delete(id);
  }

  function around(name, call) {
    self[name] = new Proxy(self[name], { apply: (native, _, args) => call(() => apply(native, self, args), args) });
  }

  for (const name of ['setTimeout', 'setInterval']) {
    around(name, (start, args) => {
      const [callback] = args;
      if (typeof callback !== 'function') return start();
      args[0] = (...values) => {
        try {
          apply(callback, self, values);
        } finally {
          if (name === 'setTimeout') forget(id);
        }
      };
      const id = start();
      timers.set(id, hold());
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    around(name, (clear, [id]) => {
      clear();
      forget(id | 0);
    });
  }
  addEventListener('message', () => hold()());
  hold()();
})
