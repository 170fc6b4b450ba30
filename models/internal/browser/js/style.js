// An element's inline style. Values are kept as written. Chrome rewrites some, drops
// others and spreads shorthands, so only what it would leave alone can be read back.

const { dashed, get, set } = require('attributes');
const { stateOf } = require('tree');

const size = String.raw`(0|[1-9]\d{0,4})(\.\d?[1-9])?(px|%|em)`;
const colours = 'red|green|blue|yellow|orange|purple|pink|black|white|gr[ae]y|transparent';
// For each group of properties, the values that Chrome accepts and leaves as they are.
const canonical = Object.entries({
  'width|height|font-size|(min|max)-(width|height)|padding(-(top|right|bottom|left))?': size,
  'top|right|bottom|left|margin(-(top|right|bottom|left))?': `-?(?!0)${size}|0px|auto`,
  'color|background|background-color|border-color': colours,
  display: 'none|block|inline|inline-block|flex|grid',
  visibility: 'visible|hidden',
  position: 'static|relative|absolute|fixed',
  opacity: String.raw`0|1|0\.\d?[1-9]`,
  'z-index|order': String.raw`0|[1-9]\d{0,4}`,
  'font-weight': 'normal|bold|[1-9]00',
  transform: String.raw`none|translate[XY]?\((0|-?[1-9]\d{0,4})(px|%)\)|rotate\((0|-?[1-9]\d{0,4})deg\)`,
  '--[\\w-]+': String.raw`[\w.%#-]+`,
}).map((pair) => pair.map((pattern) => new RegExp(`^(${pattern})$`)));

const overlap = (a, b) => a.startsWith(`${b}-`) || b.startsWith(`${a}-`);

function isExact(declarations, name) {
  const value = declarations.get(name) ?? '';
  if ([...declarations.keys()].some((other) => overlap(name, other))) return false;
  return canonical.some(([names, values]) => names.test(name) && (value === '' || values.test(value)));
}

const camelCased = (name) => name.replace(/^[-W](?=w?ebkit)/, (first) => (first === 'W' ? 'w' : '')).replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
const isProperty = (key) => typeof key === 'string' && ` ${host.names('Window:style')} cssText cssFloat length item `.includes(` ${camelCased(key)} `);

function declarationsOf(element) {
  const parts = (get(element, 'style') ?? '').split(';').filter((part) => part.includes(':'));
  return new Map(parts.map((part) => [part.slice(0, part.indexOf(':')).trim(), part.slice(part.indexOf(':') + 1).trim()]));
}

function styleOf(element) {
  // Chrome ignores a declaration that it cannot parse.
  function write(text, isAsWritten, mayBeIgnored) {
    set(element, 'style', text, mayBeIgnored);
    stateOf(element).styleRewritten = !isAsWritten;
  }

  function getPropertyValue(name) {
    const all = declarationsOf(element);
    return isExact(all, name) ? all.get(name) ?? '' : host.unmodelled(`reading style.${name}`);
  }

  function setProperty(name, value, priority) {
    if (priority) host.unmodelled('a style with a priority');
    const all = declarationsOf(element);
    const text = `${value ?? ''}`;
    if (text === (all.get(name) ?? '')) return;
    if (text) all.set(name, text);
    else all.delete(name);
    write([...all].map(([key, each]) => `${key}: ${each};`).join(' '), [...all.keys()].every((key) => isExact(all, key)), !isExact(all, name));
  }

  function removeProperty(name) {
    const old = getPropertyValue(name);
    setProperty(name, '');
    return old;
  }

  const methods = { __proto__: null, getPropertyValue, setProperty, removeProperty };
  return new Proxy({}, {
    has: (_, key) => key in methods || isProperty(key),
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
