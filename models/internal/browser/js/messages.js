const { trusted, unknown } = require('event');
const { browserKey, dictionary, expose, failure, guard, needBrowserKey } = require('interface');
const { EventTarget, defineHandlers, dispatch, getHandler, setHandler } = require('target');

const window = globalThis;

function pack(message, transfer, owner, method = 'postMessage') {
  if (Object(message) !== message && typeof message !== 'symbol' && transfer.length === 0) return message;
  try {
    return require('internal/clone').structuredClone(message, { transfer });
  } catch (error) {
    if (error?.name !== 'DataCloneError') throw error;
    throw failure(error.name, `Failed to execute '${method}' on '${owner}': ${error.message}`);
  }
}

const transferOf = (options) => [...(Array.isArray(options) ? options : dictionary(options, 'a transfer').transfer ?? [])];

const structuredClone = (value, options) => pack(value, transferOf(options), 'Window', 'structuredClone');

function postMessage(message, options, transfer) {
  const origin = (typeof options === 'object' ? options?.targetOrigin : options) ?? '/';
  if (origin !== '*' && origin !== '/') host.unmodelled('postMessage to a named origin');
  const data = pack(message, transferOf(typeof options === 'string' ? transfer : options), 'Window');
  host.post('messages', 'postMessage', dispatch(window, trusted('MessageEvent', 'message', { data, source: window, origin: unknown })), 0);
}

let entangle;

class MessagePort extends EventTarget {
  #id = host.newPort();
  #other;
  #closed = false;

  constructor(key) {
    super();
    needBrowserKey(key, new.target);
  }

  static { entangle = (a, b) => { [a.#other, b.#other] = [b, a]; }; }

  get onmessage() { return getHandler(this, 'message'); }
  set onmessage(handler) {
    setHandler(this, 'message', handler);
    this.start();
  }

  start() { host.startPort(this.#id); }
  close() { this.#closed = true; }

  postMessage(message, options) {
    const data = pack(message, transferOf(options), 'MessagePort');
    if (!this.#closed) host.notifyPort(this.#other.#id, this.#other.#receive(data));
  }

  * #receive(data) {
    if (!this.#closed) yield* dispatch(this, trusted('MessageEvent', 'message', { data }));
  }
}
defineHandlers(MessagePort.prototype, ['onmessageerror']);

class MessageChannel {
  #port1 = new MessagePort(browserKey);
  #port2 = new MessagePort(browserKey);

  constructor() { entangle(this.#port1, this.#port2); }

  get port1() { return this.#port1; }
  get port2() { return this.#port2; }
}
expose(MessagePort, MessageChannel);

Object.assign(exports, {
  structuredClone: guard(structuredClone, 'Window', 'structuredClone', 1),
  postMessage: guard(postMessage, 'Window', 'postMessage', 1),
  MessageChannel, MessagePort,
});
