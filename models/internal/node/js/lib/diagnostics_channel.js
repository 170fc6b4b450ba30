// Channels between a program and its packages. Node's own publish nothing here, so listening to one is refused.

const { validateFunction } = require('internal/errors');

const NODES_OWN = /^(tracing:)?(http2?|net|udp|undici|console|module|process|child_process|worker_threads|locks|node)\b/;
const TRACE_EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const channels = new Map();

class Channel {
  #subscribers = [];

  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    if (typeof this.name === 'string' && NODES_OWN.test(this.name)) host.unmodelled(`the diagnostics channel ${this.name}`);
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, i) => i !== index);
    return index >= 0;
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        process.nextTick(() => { throw error; });
      }
    }
  }

  runStores(message, work, self, ...args) {
    this.publish(message);
    return Reflect.apply(work, self, args);
  }
}

function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

// Packages trace their work in case anyone listens. With no listener that costs nothing.
function tracingChannel(name) {
  if (typeof name !== 'string' || !host.has('idleTracingIsFree')) host.unmodelled('diagnostics_channel.tracingChannel on this release, or of given channels');
  const tracing = Object.fromEntries(TRACE_EVENTS.map((event) => [event, channel(`tracing:${name}:${event}`)]));
  const hasSubscribers = () => TRACE_EVENTS.some((event) => tracing[event].hasSubscribers);
  const trace = (work, self, args) => (hasSubscribers() ? host.unmodelled('a traced call with subscribers') : Reflect.apply(work, self, args));
  return Object.assign(Object.defineProperty(tracing, 'hasSubscribers', { get: hasSubscribers }), {
    subscribe: (handlers) => TRACE_EVENTS.forEach((event) => handlers[event] && tracing[event].subscribe(handlers[event])),
    unsubscribe: (handlers) => TRACE_EVENTS.map((event) => !handlers[event] || tracing[event].unsubscribe(handlers[event])).every(Boolean),
    traceSync: (work, context, self, ...args) => trace(work, self, args),
    tracePromise: (work, context, self, ...args) => trace(work, self, args),
    traceCallback: (work, position, context, self, ...args) => trace(work, self, args),
  });
}

module.exports = {
  channel, Channel,
  hasSubscribers: (name) => channel(name).hasSubscribers,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  tracingChannel,
};
