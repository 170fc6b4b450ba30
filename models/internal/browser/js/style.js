// An element's inline style. Values are kept as written. Chrome rewrites some, drops
// others and spreads shorthands, so only what it would leave alone can be read back.

const { dashed, get, set } = require('attributes');
const { stateOf } = require('tree');

const canonical = /^([a-z-]*|-?\d+(\.\d{0,2}[1-9])?(px|%|em|s|ms|deg)|(translate[XY]?|rotate|scale)\(-?\d+(px|%|deg)\))$/;
const bareNumber = /^(0|0\.\d?[1-9]|[1-9]\d*)$/;
const takesBareNumber = /^(opacity|z-index|order|font-weight|line-height|flex-grow|flex-shrink|--.*)$/;

const overlap = (a, b) => a.startsWith(`${b}-`) || b.startsWith(`${a}-`);

function isExact(declarations, name) {
  const value = declarations.get(name) ?? '';
  if ([...declarations.keys()].some((other) => overlap(name, other))) return false;
  return canonical.test(value) || bareNumber.test(value) && takesBareNumber.test(name);
}

function declarationsOf(element) {
  const parts = (get(element, 'style') ?? '').split(';').filter((part) => part.includes(':'));
  return new Map(parts.map((part) => [part.slice(0, part.indexOf(':')).trim(), part.slice(part.indexOf(':') + 1).trim()]));
}

function styleOf(element) {
  function write(text, isAsWritten) {
    set(element, 'style', text);
    stateOf(element).styleRewritten = !isAsWritten;
  }

  function getPropertyValue(name) {
    const all = declarationsOf(element);
    return isExact(all, name) ? all.get(name) ?? '' : host.unmodelled(`reading style.${name}`);
  }

  function setProperty(name, value) {
    const all = declarationsOf(element);
    const text = `${value ?? ''}`;
    if (text === (all.get(name) ?? '')) return;
    if (text) all.set(name, text);
    else all.delete(name);
    write([...all].map(([key, each]) => `${key}: ${each};`).join(' '), [...all.keys()].every((key) => isExact(all, key)));
  }

  function removeProperty(name) {
    const old = getPropertyValue(name);
    setProperty(name, '');
    return old;
  }

  const methods = { __proto__: null, getPropertyValue, setProperty, removeProperty };
  return new Proxy({}, {
    get: (_, key) => methods[key] ??
      (typeof key !== 'string' || /^(cssText|length|item)$/.test(key) ? host.unmodelled('reading a whole style') : getPropertyValue(dashed(key))),
    set(_, key, value) {
      if (key === 'cssText') write(`${value}`, value === '');
      else setProperty(dashed(key), value);
      return true;
    },
  });
}

exports.styleOf = styleOf;
