// Makes a class look and check its arguments like one of Chrome's interfaces. https://webidl.spec.whatwg.org/#js-interfaces

const { defineProperty, getOwnPropertyDescriptor } = Object;
const { apply } = Reflect;
const { TypeError } = globalThis;

// The TypeErrors that Chrome would throw too.
const intended = new WeakSet();

function typeError(message) {
  const error = new TypeError(message);
  intended.add(error);
  return error;
}

const failure = (name, message) => new (require('internal/clone').DOMException)(message, name);

function needArguments(prefix, required, { length }) {
  if (length < required) throw typeError(`${prefix}: ${required} argument${required === 1 ? '' : 's'} required, but only ${length} present.`);
}

// An argument that the model does not expect makes its own code fail with a TypeError, which is then no answer of Chrome's.
function guard(method, owner, name, required) {
  const guarded = {
    [name](...args) {
      if (args.length < required) needArguments(`Failed to execute '${name}' on '${owner}'`, required, args);
      try {
        return apply(method, this, args);
      } catch (error) {
        if (error instanceof TypeError && !intended.has(error) && name !== 'throwIfAborted' && name !== 'forEach') {
          host.unmodelled(`${owner}.${name} with these arguments`);
        }
        throw error;
      }
    },
  }[name];
  return defineProperty(guarded, 'length', { value: required });
}

// Chrome words a missing argument as a rejection in these, or the model loads them by itself.
const returnsPromise = /^(postTask|yield|text|json)$/;

// Guards an object's methods. Each member that Chrome has and the object lacks stops the model: a method when it is called, and any other when it is read or written.
function complete(object, key, label = key) {
  for (const entry of host.names(key).split(' ')) {
    const [member, required] = entry.split('/');
    const own = getOwnPropertyDescriptor(object, member);
    const refuse = () => host.unmodelled(`${label}.${member}`);
    if (!member) {
      if (required) defineProperty(object, 'length', { value: +required });
    } else if (own?.configurable) {
      if (required === '=' && own.get) own.set ??= refuse;
      if (required && own.value && !returnsPromise.test(member)) own.value = guard(own.value, label, member, +required);
      defineProperty(object, member, { ...own, enumerable: true });
    } else if (member in object) {
      continue;
    } else if (member.startsWith('on')) {
      require('target').defineHandlers(object, [member]);
    } else if (required && required !== '=') {
      defineProperty(object, member, { value: refuse, writable: true, enumerable: true, configurable: true });
    } else {
      defineProperty(object, member, { get: () => host.unknownField(label, member), set: refuse, enumerable: true, configurable: true });
    }
  }
}

// react.js replaces this.
host.unknownField = (label, field) => host.unmodelled(`${label}.${field}`);

// Stands for an object or a class of which only some members are known. Any other use of it stops the model.
function standIn(name, known = {}, kind = {}) {
  const refuse = () => host.unmodelled(name);
  const traps = { get: (_, key) => (Object.hasOwn(known, key) ? known[key] : refuse()) };
  for (const trap of ['set', 'has', 'deleteProperty', 'defineProperty', 'ownKeys', 'getOwnPropertyDescriptor', 'getPrototypeOf', 'apply', 'construct']) traps[trap] = refuse;
  return new Proxy(kind, traps);
}

function expose(...types) {
  for (const type of types) {
    defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
    complete(type.prototype, type.name);
    complete(type, `${type.name}()`, type.name);
  }
}

// Gives a class and its instances numbered constants.
function enumerate(type, constants) {
  for (const [name, value] of Object.entries(constants)) {
    for (const owner of [type, type.prototype]) defineProperty(owner, name, { value, enumerable: true });
  }
}

// Only the browser makes instances of some interfaces. It passes this key to their constructors.
const browserKey = Symbol('made by the browser');

function needBrowserKey(key, { name }) {
  if (key !== browserKey) host.unmodelled(`new ${name}`);
}

// Checks an argument that stands for a dictionary of options.
function dictionary(value, where) {
  if (value !== undefined && value !== null && Object(value) !== value) host.unmodelled(`${where} with options that are no object`);
  return value ?? {};
}

module.exports = { complete, standIn, expose, enumerate, guard, failure, typeError, needArguments, browserKey, needBrowserKey, dictionary };
