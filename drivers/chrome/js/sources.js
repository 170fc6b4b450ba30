// Holds the trial open for the sources of tasks that have no callback to bracket.
(function ({ intercept, work, plan }) {
  const { apply, construct, defineProperty, getOwnPropertyDescriptor } = Reflect;
  const { Promise } = globalThis;
  const { then } = Promise.prototype;
  const { addEventListener } = EventTarget.prototype;

  // Returns the runtime's own promise, so that it settles on the same tick. Watching it marks it
  // as handled, so a shadow carries an unhandled rejection in its place. Both then and await read
  // the constructor, which is how the shadow learns that the program has a handler.
  function follow(native, receiver, args) {
    const promise = apply(native, receiver, args);
    const release = work.hold();
    const shadow = apply(then, promise, [release, (reason) => {
      release();
      throw reason;
    }]);
    defineProperty(promise, 'constructor', {
      configurable: true,
      get() {
        apply(then, shadow, [undefined, () => {}]);
        return Promise;
      },
    });
    return promise;
  }

  function watchFetch() {
    intercept(window, 'fetch', follow);
    for (const { prototype } of [Request, Response]) {
      for (const name of ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']) intercept(prototype, name, follow);
      const body = getOwnPropertyDescriptor(prototype, 'body');
      if (!body) continue; // Firefox's Request has none
      intercept(body, 'get', (native, receiver, args) => {
        work.linger();
        return apply(native, receiver, args);
      });
      defineProperty(prototype, 'body', body);
    }
  }

  function watchRequests() {
    const releases = new WeakMap();
    // Opening a request again drops the one under way without an event.
    intercept(XMLHttpRequest.prototype, 'open', (native, request, args) => {
      const release = releases.get(request);
      apply(native, request, args);
      release?.();
    });
    intercept(XMLHttpRequest.prototype, 'send', (native, request, args) => {
      apply(native, request, args);
      if (request.readyState !== XMLHttpRequest.OPENED) return;
      const release = work.hold();
      releases.get(request)?.();
      releases.set(request, release);
      apply(addEventListener, request, ['loadend', () => request.readyState === XMLHttpRequest.OPENED || release(), true]);
    });
  }

  // These messages go through the browser process, so the page can be idle while one is on its way.
  function watchBroadcasts() {
    const inboxes = new Map();
    window.BroadcastChannel = new Proxy(BroadcastChannel, {
      construct(native, args, newTarget) {
        const channel = construct(native, args, newTarget);
        const inbox = [];
        inboxes.set(channel, inbox);
        apply(addEventListener, channel, ['message', (event) => event.isTrusted && inbox.pop()?.(), true]);
        return channel;
      },
    });
    intercept(BroadcastChannel.prototype, 'postMessage', (native, sender, args) => {
      apply(native, sender, args);
      for (const [channel, inbox] of inboxes) {
        if (channel !== sender && channel.name === sender.name) inbox.push(work.hold());
      }
    });
    intercept(BroadcastChannel.prototype, 'close', (native, channel, args) => {
      apply(native, channel, args);
      inboxes.get(channel)?.forEach((release) => release());
      inboxes.delete(channel);
    });
  }

  // A listener on the signal would bring a microtask checkpoint ahead of the program's listeners.
  function watchTimeoutSignals() {
    intercept(AbortSignal, 'timeout', (native, receiver, args) => {
      if (args.length > 0) args[0] = +args[0];
      const signal = apply(native, receiver, args);
      work.expect(args[0], () => signal.aborted);
      return signal;
    });
  }

  const releaseLoad = work.hold();
  document.addEventListener('readystatechange', () => document.readyState === 'complete' && releaseLoad());

  // Setting up an interface costs time on every load, so only those that the program names are touched.
  if (plan.uses.fetch) watchFetch();
  if (plan.uses.xhr) watchRequests();
  if (plan.uses.broadcast) watchBroadcasts();
  if (plan.uses.abortSignal) watchTimeoutSignals();
})
