// Completes the model's modules and classes from the list of Node's real names, which names.go describes.
// A member that Node has and the model lacks is there for all who look, and stops the model when it is used.

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;

const byKey = new Map();
const keys = new Map();
const standIns = new Set();
// While only the main file runs, the members that it cannot touch are left out, which saves a short program milliseconds.
let sparing = true;
// The classes whose instances have the very fields that the real ones show.
const PRINTABLE = ['events.prototype', 'stream.prototype', 'Buffer.prototype', 'DOMException.prototype', 'assert.AssertionError.prototype'];

const labelOf = (key) => key.replace(/^globalThis\.?|\.prototype$/, '').replace(/^(\w+)\/promises/, '$1.promises');
const propertyOf = (name) => (name[0] !== '@' ? name : name[1] === '@' ? Symbol.for(name.slice(2)) : Symbol[name.slice(1)]);
const define = (owner, property, value, enumerable) => defineProperty(owner, property, { value, enumerable, writable: true, configurable: true });

function nameIn(key, name) {
  const owner = labelOf(key);
  if (name[0] === '@') return `${owner}[${name[1] === '@' ? `Symbol.for('${name.slice(2)}')` : `Symbol.${name.slice(1)}`}]`;
  return owner ? `${owner}.${name}` : name;
}

function refusingFunction(key, name) {
  const api = () => (name === '@@nodejs.util.inspect.custom' ? `printing ${labelOf(key)}` : nameIn(key, name));
  const shown = name[0] === '@' ? '' : name;
  return { [shown]: function () { host.unmodelled(api()); } }[shown];
}

// Stands for a module, a class or an object that the model lacks altogether. Its kind is as in the list, without the sign.
function standIn(kind) {
  const key = kind.slice(1);
  if (byKey.has(key)) return byKey.get(key);
  const name = key.replace(/.*\./, '');
  const value = kind[0] === 'c' ? { [name]: function () { host.unmodelled(labelOf(key)); } }[name] : {};
  return complete(value, key, true);
}

// The library may use a field that a program may not. Once the library has written it, it is modelled.
function refuseValue(owner, property, key, name, enumerable) {
  const refuse = () => { if (!host.callerIsLibrary()) host.unmodelled(nameIn(key, name)); };
  defineProperty(owner, property, {
    get: refuse,
    set(value) {
      if (owner !== globalThis) refuse();
      delete owner[property];
      define(this, property, value, true);
    },
    enumerable,
    configurable: true,
  });
}

// Node would obey a new value for one of its settings or private methods, and the model would not.
function refuseChange(owner, property, value, key, name, enumerable) {
  defineProperty(owner, property, {
    get: () => value,
    set(given) {
      if (given !== value && !host.callerIsLibrary()) host.unmodelled(`setting ${nameIn(key, name)}`);
      define(this, property, given, true);
    },
    enumerable,
    configurable: true,
  });
}

const isOwnFunction = (owner, property) => !hasOwn(owner, 'constructor') && typeof getOwnPropertyDescriptor(owner, property)?.value === 'function';

// The model has this function, but cannot tell whether this release does.
function refuseUncertain(owner, property, key, name) {
  const value = owner[property];
  const get = () => (host.callerIsLibrary() ? value : host.unmodelled(`${nameIn(key, name)}, which came or went near this release`));
  defineProperty(owner, property, { get, set(given) { define(this, property, given, true); }, enumerable: false, configurable: true });
}

function add(owner, property, key, name, kind, isStandIn) {
  const enumerable = kind[0] === '+';
  switch (kind[1]) {
    case 'f':
      if (name[0] === '_') refuseChange(owner, property, refusingFunction(key, name), key, name, enumerable);
      else define(owner, property, refusingFunction(key, name), enumerable);
      break;
    case '=': {
      const value = kind.length > 2 ? JSON.parse(kind.slice(2)) : undefined;
      if (key.includes('constants')) defineProperty(owner, property, { value, enumerable });
      else if (value === undefined) define(owner, property, value, enumerable);
      else refuseChange(owner, property, value, key, name, enumerable);
      break;
    }
    case 'u':
    case '?':
      // Copying a module must not stop the model, but copying other data that it lacks must.
      refuseValue(owner, property, key, name, enumerable && isStandIn && key.includes('.') && !key.endsWith('.prototype'));
      break;
    default:
      host.lazy(owner, property, () => standIn(kind.slice(1)), enumerable);
  }
}

// Goes on into a member that the model has, now or when it is first read.
function completeMember(owner, property, name, kind, isStandIn) {
  const slot = getOwnPropertyDescriptor(owner, property);
  const { value, get } = slot ?? {};
  if (typeof value === 'function' && value.name === '' && name[0] !== '@') defineProperty(value, 'name', { value: name });
  if (kind[1] !== 'c' && kind[1] !== 'o') return;
  if (Object(value) === value) complete(value, kind.slice(2), isStandIn);
  else if (get && slot.configurable) defineProperty(owner, property, { get() { return complete(get.call(this), kind.slice(2)); } });
}

// The model's own copy of a prototype that the real owner inherits from, if it has one.
function ancestor(owner, key) {
  let link = getPrototypeOf(owner);
  while (link && link !== byKey.get(key) && !(hasOwn(link, 'constructor') && `.${key}`.toLowerCase().endsWith(`.${link.constructor.name.toLowerCase()}.prototype`))) link = getPrototypeOf(link);
  return link;
}

function addMembers(owner, key, isStandIn, from = key) {
  // The library calls what a class should have inherited, and data may be copied whole.
  const isSpared = sparing && !isStandIn && from === key && !/constants|^process\./.test(key);
  const fields = (isSpared ? host.usedNames(key) : host.names(from)).split('\t');
  let parent;
  for (let i = 0; i + 1 < fields.length; i += 2) {
    const name = fields[i], kind = fields[i + 1], property = propertyOf(name);
    if (name === '^') parent = kind[1] === 'o' && kind.slice(2);
    else if (property === undefined) continue;
    else if (kind[1] === 'x') removeMember(owner, property, from === key);
    else if (kind[1] === 'u' && from === key && isOwnFunction(owner, property)) refuseUncertain(owner, property, key, name);
    else if (property in owner) completeMember(owner, property, name, kind, isStandIn);
    else add(owner, property, key, name, from === key ? kind : `-${kind.slice(1)}`, isStandIn);
  }
  // A class of the model's own already inherits from the model's own, which may not have all its members yet.
  if (!parent || (typeof owner === 'function' && getPrototypeOf(owner) !== Function.prototype)) return;
  const inherited = ancestor(owner, parent);
  if (inherited) complete(inherited, parent);
  else addMembers(owner, key, isStandIn, parent);
}

// A member that other versions list here may only have moved along the chain of prototypes, so prototypes keep theirs.
// The library itself needs two of the newer globals.
function removeMember(owner, property, isOwnRecord) {
  const isNeeded = owner === globalThis && (property === 'globalThis' || property === 'AggregateError');
  if (isOwnRecord && !isNeeded && !hasOwn(owner, 'constructor')) Reflect.deleteProperty(owner, property);
}

// Gives owner the members that the list has under key, and returns it.
function complete(owner, key, isStandIn = false) {
  if (Object(owner) !== owner || keys.has(owner)) return owner;
  keys.set(owner, key);
  byKey.set(key, owner);
  if (isStandIn) standIns.add(owner);
  addMembers(owner, key, isStandIn);
  return owner;
}

function stopSparing() {
  sparing = false;
  for (const [owner, key] of [...keys]) if (!standIns.has(owner)) addMembers(owner, key, false);
}

// A module's entry in the list, without its sign, or undefined where Node has no such module.
function kindOfModule(name) {
  const list = `\t${host.names('builtins')}\t`;
  const start = list.indexOf(`\t${name}\t+`) + name.length + 3;
  return start > name.length + 2 ? list.slice(start, list.indexOf('\t', start)) : undefined;
}

// Completes what a file of the library exports: a public module under its name, and a class that is also a global under its own.
function completeModule(name, exported) {
  const kind = !name.startsWith('internal/') && kindOfModule(name);
  if (kind) complete(exported, kind === '?' ? name : kind.slice(1));
  if (kind || !exported) return;
  const globals = host.names('globalThis');
  for (const key of Object.keys(exported)) {
    const { value } = key[0] < 'a' && getOwnPropertyDescriptor(exported, key);
    if (typeof value === 'function' && globals.includes(`c${key}\t`)) complete(value, key);
  }
}

function lackingModule(name) {
  const kind = kindOfModule(name) ?? kindOfModule(`node:${name}`);
  return kind === '?' ? host.unmodelled(`node:${name}`) : standIn(kind);
}

// The name of what would print differently from the real thing: a module, or an instance of one of Node's classes.
host.unprintable = (value) => {
  let link = value;
  while (link && !keys.has(link)) link = getPrototypeOf(link);
  const key = link && keys.get(link);
  return key && !PRINTABLE.includes(key) ? labelOf(key) || key : undefined;
};

module.exports = { complete, completeModule, lackingModule, stopSparing };
