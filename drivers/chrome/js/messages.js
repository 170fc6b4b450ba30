// Times messages on a channel's ports, and from the window to itself. Each port delivers in order, so a queue pairs them.
(function ({ intercept, now, record, plan }) {
  const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
  const { Error } = globalThis;
  const { addEventListener } = EventTarget.prototype;
  const outboxes = new WeakMap();

  // The listener comes first and queues no microtask, so the checkpoint after it runs nothing. It does not start a port.
  function connect(sender, receiver) {
    const outbox = { posts: [], delivered: 0 };
    outboxes.set(sender, outbox);
    apply(addEventListener, receiver, ['message', (event) => {
      if (!event.isTrusted || (receiver === window && event.source !== window) || outbox.delivered === outbox.posts.length) return;
      const { site, at } = outbox.posts[outbox.delivered++];
      record.message(site, now() - at);
    }, true]);
  }

  function post(native, sender, args) {
    const posts = outboxes.get(sender ?? window)?.posts;
    const entry = posts?.length < plan.limits.messages && { site: new Error(), at: now() };
    apply(native, sender, args);
    if (entry) posts[posts.length] = entry;
  }

  const [first, second] = ['port1', 'port2'].map((name) => getOwnPropertyDescriptor(MessageChannel.prototype, name).get);
  for (const name of ['port1', 'port2']) {
    const property = getOwnPropertyDescriptor(MessageChannel.prototype, name);
    intercept(property, 'get', (native, channel, args) => {
      const port = apply(native, channel, args);
      if (!outboxes.has(port)) {
        connect(apply(first, channel, []), apply(second, channel, []));
        connect(apply(second, channel, []), apply(first, channel, []));
      }
      return port;
    });
    defineProperty(MessageChannel.prototype, name, property);
  }
  intercept(MessagePort.prototype, 'postMessage', post);

  connect(window, window);
  intercept(window, 'postMessage', (native, receiver, args) => {
    const target = typeof args[1] === 'string' ? args[1] : (args[1]?.targetOrigin ?? '/');
    const arrives = target === '*' || target === '/' || (typeof target === 'string' && target.startsWith(location.origin));
    return (arrives ? post : apply)(native, receiver, args);
  });
})
