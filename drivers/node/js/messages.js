// Times messages between the ports of a channel. Each port delivers in order, so a queue pairs them.
const { Module } = require;
const { Op, note } = require('./record');
const settings = require('./settings');
const { capture } = require('./sites');
const { wrap } = require('./wrap');

const { apply, construct } = Reflect;
// Node hands every message to this method of its port. A listener would start the port, and keep the process alive.
const DISPATCH = Symbol.for('nodejs.internal.kHybridDispatch');
const outboxes = new WeakMap();
const inboxes = new WeakMap();
let posts = 0;
let watched;

function connect(sender, receiver) {
  const queue = { ids: [], delivered: 0 };
  outboxes.set(sender, queue);
  inboxes.set(receiver, queue);
}

function watchPorts(prototype) {
  wrap(prototype, 'postMessage', (real) => function (...args) {
    const queue = posts < settings.maxMessages ? outboxes.get(this) : undefined;
    if (queue === undefined) return apply(real, this, args);
    const id = posts++;
    note(Op.post, id, capture());
    const result = apply(real, this, args);
    queue.ids[queue.ids.length] = id;
    return result;
  });
  wrap(prototype, DISPATCH, (real) => function (...args) {
    const queue = inboxes.get(this);
    if (queue !== undefined && args[1] === 'message' && args[2] === undefined && queue.delivered < queue.ids.length) note(Op.deliver, queue.ids[queue.delivered++]);
    return apply(real, this, args);
  });
}

function watchChannels(real) {
  if (watched !== undefined || typeof real !== 'function') return watched;
  let first = true;
  watched = new Proxy(real, {
    construct(target, args, newTarget) {
      const channel = construct(target, args, newTarget === watched ? target : newTarget);
      if (first) watchPorts(Object.getPrototypeOf(channel.port1));
      first = false;
      connect(channel.port1, channel.port2);
      connect(channel.port2, channel.port1);
      return channel;
    },
  });
  Reflect.set(real.prototype, 'constructor', watched);
  return watched;
}

// Node loads its ports on first use, and that cost can decide a race. So the wrappers wait too.
function watchGlobal() {
  const property = Object.getOwnPropertyDescriptor(global, 'MessageChannel');
  if (property === undefined) return;
  const set = (value) => Object.defineProperty(global, 'MessageChannel', { value, writable: true });
  Object.defineProperty(global, 'MessageChannel', {
    get() {
      set(watchChannels(property.get ? apply(property.get, global, []) : property.value));
      return global.MessageChannel;
    },
    set,
  });
}

function watchModule() {
  const patch = (threads) => Reflect.set(threads, 'MessageChannel', watchChannels(threads.MessageChannel));
  // An import is loaded before the script starts.
  if (settings.module) return patch(require('worker_threads'));
  const { _load: load } = Module;
  const hook = Module._load = function (...args) {
    const exported = apply(load, this, args);
    if (args[0] === 'worker_threads' || args[0] === 'node:worker_threads') {
      if (Module._load === hook) Module._load = load;
      patch(exported);
    }
    return exported;
  };
}

function watch() {
  watchGlobal();
  if (settings.mentions.threads) watchModule();
}

module.exports = { watch };
