// MutationObserver. One microtask delivers the records of every observer, oldest observer first.

const { unknown } = require('event');
const { expose, needArguments, typeError } = require('interface');
const tree = require('tree');

const registrations = new WeakMap();
const active = new Set();
let created = 0;

class MutationRecord {
  #fields;

  constructor(fields) { this.#fields = fields; }

  static {
    for (const name of ['type', 'target', 'attributeName', 'attributeNamespace', 'oldValue', 'previousSibling', 'nextSibling']) {
      Object.defineProperty(this.prototype, name, {
        get() { return this.#fields[name] === unknown ? host.unmodelled('reading a whole style') : this.#fields[name] ?? null; },
      });
    }
    for (const name of ['addedNodes', 'removedNodes']) {
      Object.defineProperty(this.prototype, name, { get() { return tree.listOf('NodeList', () => this.#fields[name] ?? []); } });
    }
  }
}

function deliver() {
  const observers = [...active].sort((a, b) => a.order - b.order);
  active.clear();
  for (const state of observers) {
    for (const node of state.transient.splice(0)) registrations.get(node).delete(state.shadow);
    const records = state.records.splice(0);
    if (records.length > 0) require('target').runNow([() => state.callback.call(state.observer, records, state.observer)]);
  }
}

function register(node, key, registration) {
  if (!registrations.has(node)) registrations.set(node, new Map());
  registrations.get(node).set(key, registration);
}

function activate(state) {
  if (active.size === 0) host.queueMicrotask(deliver);
  active.add(state);
}

function recordChange(type, target, details) {
  const interested = new Map();
  for (const node of tree.ancestry(target)) {
    for (const { state, options } of registrations.get(node)?.values() ?? []) {
      // A removed subtree is still watched until the next delivery.
      for (const removed of options.subtree ? details.removedNodes ?? [] : []) {
        register(removed, state.shadow, { state, options });
        state.transient.push(removed);
        activate(state);
      }
      if (node !== target && !options.subtree || !options[type]) continue;
      if (type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false) continue;
      interested.set(state, interested.get(state) || options[type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue']);
    }
  }
  for (const [state, keepsOldValue] of interested) {
    if (details.mayBeIgnored) host.unmodelled('observing a style that Chrome may reject');
    state.records.push(new MutationRecord({ ...details, type, target, oldValue: keepsOldValue ? details.oldValue : null }));
    activate(state);
  }
}

class MutationObserver {
  #state;

  constructor(callback) {
    needArguments("Failed to construct 'MutationObserver'", 1, arguments);
    if (typeof callback !== 'function') throw new TypeError("Failed to construct 'MutationObserver': parameter 1 is not of type 'Function'.");
    this.#state = { observer: this, callback, order: created++, records: [], nodes: [], transient: [], shadow: {} };
    tree.hooks.changed = recordChange;
  }

  observe(node, init) {
    const prefix = "Failed to execute 'observe' on 'MutationObserver':";
    if (!tree.stateOf(node)) throw typeError(`${prefix} parameter 1 is not of type 'Node'.`);
    const { attributeFilter, attributeOldValue, attributes, characterData, characterDataOldValue, childList, subtree } = init ?? {};
    const options = {
      attributeOldValue, characterDataOldValue, childList, subtree,
      attributeFilter: attributeFilter === undefined ? undefined : attributeFilter.map(String),
      attributes: attributes === undefined ? attributeOldValue !== undefined || attributeFilter !== undefined : attributes,
      characterData: characterData === undefined ? characterDataOldValue !== undefined : characterData,
    };
    if (!options.attributes && (attributeOldValue || attributeFilter) || !options.characterData && characterDataOldValue) {
      host.unmodelled('MutationObserver.observe with options that contradict each other');
    }
    if (!options.childList && !options.attributes && !options.characterData) {
      throw typeError(`${prefix} The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.`);
    }
    register(node, this, { state: this.#state, options });
    this.#state.nodes.push(node);
  }

  disconnect() {
    const { nodes, transient, shadow } = this.#state;
    for (const node of nodes.splice(0)) registrations.get(node).delete(this);
    for (const node of transient.splice(0)) registrations.get(node).delete(shadow);
    this.takeRecords();
  }

  takeRecords() { return this.#state.records.splice(0); }
}
expose(MutationRecord, MutationObserver);

exports.MutationObserver = MutationObserver;
