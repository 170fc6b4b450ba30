// MessageChannel within one thread. The loop decides when a port gets its turn.

const { Event, EventTarget, listenersOf } = require('internal/event_target');
const { coded } = require('internal/errors');

if (!host.has('modernGlobals')) host.unmodelled('worker_threads before Node 16');

const states = new WeakMap();
// What an event's listeners get when they were added in the style of an EventEmitter.
const payloads = new WeakMap();

class MessageEvent extends Event {
  ports = [];
  origin = '';
  source = null;
}

function copy(value, transfer) {
  if (transfer.length > 0 && !transfer.every((item) => item instanceof ArrayBuffer)) host.unmodelled('transferring anything but an ArrayBuffer');
  const plain = value === null || (typeof value !== 'object' && typeof value !== 'function' && typeof value !== 'symbol');
  return plain && !transfer.length ? value : require('internal/clone').structuredClone(value, transfer.length ? { transfer } : undefined);
}

function emit(port, event, payload) {
  payloads.set(event, payload);
  port.dispatchEvent(event);
}

// A port runs, and keeps the process alive, from its first message listener to its last.
function listenersChanged(port) {
  const state = states.get(port);
  const listening = listenersOf(port, 'message').length - Number(state.hasSlot && !state.handler) > 0;
  if (listening === state.listening) return;
  state.listening = listening;
  host.port('start', state.id, listening);
  port[listening ? 'ref' : 'unref']();
}

class MessagePort extends EventTarget {
  constructor(key) {
    if (key !== states) throw coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
    super();
  }

  postMessage(value, transfer) {
    const moved = transfer?.transfer ?? transfer ?? [];
    const { id, sibling } = states.get(this);
    const message = copy(value, moved);
    if (host.port('post', id)) states.get(sibling).inbox.push(message);
  }

  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    host.port('close', states.get(this).id);
  }

  start() { host.port('start', states.get(this).id, true); }
  ref() { host.port('ref', states.get(this).id, (states.get(this).refed = true)); }
  unref() { host.port('ref', states.get(this).id, (states.get(this).refed = false)); }
  hasRef() { return states.get(this).refed; }

  addEventListener(...args) {
    super.addEventListener(...args);
    listenersChanged(this);
  }

  removeEventListener(...args) {
    super.removeEventListener(...args);
    listenersChanged(this);
  }

  get onmessage() { return states.get(this).handler; }
  set onmessage(handler) {
    const state = states.get(this);
    if (!state.hasSlot) super.addEventListener('message', (event) => state.handler?.call(this, event));
    Object.assign(state, { hasSlot: true, handler: typeof handler === 'function' ? handler : null });
    listenersChanged(this);
  }

  on(type, listener, options) {
    const { wrappers } = states.get(this);
    if (!wrappers.has(listener)) wrappers.set(listener, (event) => listener.call(this, payloads.get(event)));
    this.addEventListener(type, wrappers.get(listener), options);
    return this;
  }

  off(type, listener) {
    this.removeEventListener(type, states.get(this).wrappers.get(listener) ?? listener);
    return this;
  }

  once(type, listener) { return this.on(type, listener, { once: true }); }
  addListener(type, listener) { return this.on(type, listener); }
  removeListener(type, listener) { return this.off(type, listener); }
  // A tag also keeps a port in a message from being copied as a plain object.
  get [Symbol.toStringTag]() { return 'EventTarget'; }
  listenerCount(type) { return listenersOf(this, type).length; }
  [Symbol.for('nodejs.util.inspect.custom')]() { host.unmodelled('printing a MessagePort'); }
}

function adopt(port, id, sibling) {
  const inbox = [];
  states.set(port, { id, sibling, inbox, wrappers: new Map(), handler: null, hasSlot: false, listening: false, refed: false });
  host.port('own', id, (type) => {
    const event = type === 'close' ? new Event(type) : Object.assign(new MessageEvent(type), { data: inbox.shift() });
    emit(port, event, type === 'close' ? event : event.data);
  });
}

class MessageChannel {
  port1 = new MessagePort(states);
  port2 = new MessagePort(states);

  constructor() {
    const id = host.port('open');
    adopt(this.port1, id, this.port2);
    adopt(this.port2, id + 1, this.port1);
  }
}

function receiveMessageOnPort(port) {
  require('internal/errors').onlyIf(states.has(port), 'receiveMessageOnPort');
  const { id, inbox } = states.get(port);
  return host.port('take', id) ? { message: inbox.shift() } : undefined;
}

module.exports = { MessageChannel, MessagePort, receiveMessageOnPort, isMainThread: true, parentPort: null, workerData: null, threadId: 0 };
