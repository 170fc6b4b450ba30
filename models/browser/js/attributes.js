// Attributes, and the objects that stand for them: classList, dataset and style.

const { expose } = require('interface');
const tree = require('tree');

const { stateOf } = tree;
const get = (element, name) => stateOf(element).attributes.get(name) ?? null;

// A handler in markup sees the element's and the document's members as variables.
function setInlineHandler(element, name, code) {
  const onWindow = stateOf(element).name === 'body' && /^on(load|error|message|pageshow|unhandledrejection)$/.test(name);
  const handler = function (event) {
    return new Function('event', `with (document) with (this) { ${code}\n}`).call(this, event);
  };
  require('target').setHandler(onWindow ? globalThis : element, name.slice(2), code === null ? null : handler);
}

// A value of null removes the attribute.
function set(element, name, value) {
  const { attributes } = stateOf(element);
  const oldValue = get(element, name);
  if (value === null && oldValue === null) return;
  if (value === null) attributes.delete(name);
  else attributes.set(name, value);
  if (name.startsWith('on') && name in element) setInlineHandler(element, name, value);
  if (name === 'id' && tree.isConnected(element)) tree.hooks.connected(element);
  tree.changed('attributes', element, { attributeName: name, oldValue });
}

class DOMTokenList {
  #element;

  constructor(element) { this.#element = element; }

  get value() { return get(this.#element, 'class') ?? ''; }
  get length() { return [...this].length; }

  [Symbol.iterator]() { return new Set(this.value.split(/\s+/).filter(Boolean)).values(); }
  toString() { return this.value; }
  contains(name) { return [...this].includes(name); }
  add(...names) { this.#write([...this, ...names]); }
  remove(...names) { this.#write([...this].filter((name) => !names.includes(name))); }

  toggle(name, force = !this.contains(name)) {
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
  const read = (key) => (typeof key === 'string' ? get(element, `data-${dashed(key)}`) ?? undefined : undefined);
  const write = (key, value) => {
    set(element, `data-${dashed(key)}`, value);
    return true;
  };
  return new Proxy({}, {
    get: (_, key) => read(key),
    has: (_, key) => read(key) !== undefined,
    set: (_, key, value) => write(key, `${value}`),
    deleteProperty: (_, key) => write(key, null),
    ownKeys: () => host.unmodelled('listing a dataset'),
  });
}

// Values are kept as written. Chrome rewrites some, so only those that it leaves alone can be read back.
const isCanonical = (value) => /^([a-z-]*|-?\d+(\.\d{0,2}[1-9])?(px|%|em|s|ms|deg)|0\.\d?[1-9]|[1-9]\d*)$/.test(value) ||
  /^(translate[XY]?|rotate|scale)\(-?\d+(px|%|deg)\)$/.test(value);

function styleOf(element) {
  const declarations = () => new Map((get(element, 'style') ?? '').split(';').filter((part) => part.includes(':'))
    .map((part) => [part.slice(0, part.indexOf(':')).trim(), part.slice(part.indexOf(':') + 1).trim()]));
  function getPropertyValue(name) {
    const value = declarations().get(name) ?? '';
    return isCanonical(value) || name === 'opacity' && value === '0' ? value : host.unmodelled(`reading style.${name}`);
  }
  function setProperty(name, value) {
    const all = declarations();
    const text = `${value ?? ''}`;
    if (text === (all.get(name) ?? '')) return;
    if (text) all.set(name, text);
    else all.delete(name);
    set(element, 'style', [...all].map(([key, each]) => `${key}: ${each};`).join(' '));
  }
  const methods = { __proto__: null, getPropertyValue, setProperty, removeProperty: (name) => setProperty(name, '') };
  return new Proxy({}, {
    get: (_, key) => methods[key] ??
      (typeof key !== 'string' || /^(cssText|length|item)$/.test(key) ? host.unmodelled('reading a whole style') : getPropertyValue(dashed(key))),
    set(_, key, value) {
      if (key === 'cssText') set(element, 'style', `${value}`);
      else setProperty(dashed(key), value);
      return true;
    },
  });
}

module.exports = { get, set, DOMTokenList, datasetOf, styleOf };
