// Attributes, and the objects that stand for them: classList and dataset.

const { unknown } = require('event');
const { expose, failure } = require('interface');
const tree = require('tree');

const { stateOf } = tree;
const get = (element, name) => stateOf(element).attributes.get(name) ?? null;

// Chrome rewrites a style that a script has set, in ways that style.js knows only in part.
const isRewritten = (element, name) => name === 'style' && stateOf(element).styleRewritten;
const read = (element, name) => (isRewritten(element, name) ? host.unmodelled('reading a whole style') : get(element, name));

// A handler in markup sees the element's and the document's members as variables.
function setInlineHandler(element, name, code) {
  element[name] = code === null ? null : {
    [name](event) { return new Function('event', `with (document) with (this) { ${code}\n}`).call(this, event); },
  }[name];
}

// A value of null removes the attribute.
function set(element, name, value, mayBeIgnored = false) {
  const { attributes } = stateOf(element);
  const oldValue = isRewritten(element, name) ? unknown : get(element, name);
  if (value === null && oldValue === null) return;
  if (value === null) attributes.delete(name);
  else attributes.set(name, value);
  if (name === 'style') stateOf(element).styleRewritten = false;
  if (name === 'class' && stateOf(element).classList) indexTokens(stateOf(element).classList);
  if (name.startsWith('on') && name in element) setInlineHandler(element, name, value);
  if (name === 'id' && tree.isConnected(element)) tree.hooks.connected(element);
  tree.changed('attributes', element, { attributeName: name, oldValue, mayBeIgnored });
}

function indexTokens(list) {
  for (let i = 0; i in list; i++) delete list[i];
  Object.assign(list, [...list]);
}

function tokens(method, names) {
  const prefix = `Failed to execute '${method}' on 'DOMTokenList': The token provided`;
  return names.map(String).map((name) => {
    if (name === '') throw failure('SyntaxError', `${prefix} must not be empty.`);
    if (/\s/.test(name)) throw failure('InvalidCharacterError', `${prefix} ('${name}') contains HTML space characters, which are not valid in tokens.`);
    return name;
  });
}

class DOMTokenList {
  #element;

  constructor(element) {
    this.#element = element;
    indexTokens(this);
  }

  get value() { return get(this.#element, 'class') ?? ''; }
  get length() { return [...this].length; }

  [Symbol.iterator]() { return new Set(this.value.split(/\s+/).filter(Boolean)).values(); }
  toString() { return this.value; }
  item(index) { return this[index] ?? null; }
  forEach(callback, self) { Array.prototype.forEach.call(this, callback, self); }
  contains(name) { return [...this].includes(`${name}`); }
  add(...names) { this.#write([...this, ...tokens('add', names)]); }

  remove(...names) {
    const unwanted = tokens('remove', names);
    this.#write([...this].filter((name) => !unwanted.includes(name)));
  }

  replace(...names) {
    const [old, fresh] = tokens('replace', names);
    const found = this.contains(old);
    if (found) this.#write([...this].map((name) => (name === old ? fresh : name)));
    return found;
  }

  toggle(name, force = !this.contains(name)) {
    tokens('toggle', [name]);
    if (force && !this.contains(name)) this.add(name);
    else if (!force && this.contains(name)) this.remove(name);
    return !!force;
  }

  #write(names) {
    if (names.length > 0 || get(this.#element, 'class') !== null) set(this.#element, 'class', [...new Set(names)].join(' '));
  }
}
expose(DOMTokenList);

const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function datasetOf(element) {
  const lookUp = (key) => (typeof key === 'string' ? get(element, `data-${dashed(key)}`) ?? undefined : undefined);
  const write = (key, value) => {
    if (!/^\w+$/.test(key)) host.unmodelled(`the dataset name ${key}`);
    set(element, `data-${dashed(key)}`, value);
    return true;
  };
  return new Proxy({ [Symbol.toStringTag]: 'DOMStringMap' }, {
    get: (map, key) => lookUp(key) ?? map[key],
    has: (_, key) => lookUp(key) !== undefined,
    set: (_, key, value) => write(key, `${value}`),
    deleteProperty: (_, key) => write(key, null),
    ownKeys: () => host.unmodelled('listing a dataset'),
  });
}

module.exports = { get, read, set, dashed, DOMTokenList, datasetOf };
