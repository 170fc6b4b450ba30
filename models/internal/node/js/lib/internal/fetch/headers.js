// The Headers of fetch.

const { isToken } = require('internal/http/fields');

let entriesOf, frozen;

function checked(name, value = '') {
  if (!isToken(`${name}`) || /[\0\r\n]|[^\0-\xff]/.test(`${value}`.trim())) host.unmodelled('an invalid name or value in Headers');
  return [`${name}`.toLowerCase(), `${name}`, `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '')];
}

class Headers {
  // The first spelling and the values of each name.
  #fields = new Map();
  #isFrozen = false;

  static {
    entriesOf = (headers) => [...headers.#fields].map(([key, { name }]) => [name, headers.get(key)]);
    frozen = (headers) => {
      headers.#isFrozen = true;
      return headers;
    };
  }

  constructor(given = {}) {
    if (Object(given) !== given) host.unmodelled('Headers made from something that is no object');
    for (const pair of #fields in given ? entriesOf(given) : Symbol.iterator in given ? given : Object.entries(given)) {
      if (!Array.isArray(pair) || pair.length !== 2) host.unmodelled('Headers made from a list of anything but pairs');
      this.append(...pair);
    }
  }

  #changed() {
    if (this.#isFrozen) throw new TypeError('immutable');
    return this.#fields;
  }

  append(given, text) {
    const [key, name, value] = checked(given, `${text}`);
    const field = this.#changed().get(key) ?? { name, values: [] };
    field.values.push(value);
    this.#fields.set(key, field);
  }

  set(given, text) {
    const [key, name, value] = checked(given, `${text}`);
    this.#changed().set(key, { name, values: [value] });
  }

  get(name) {
    const [key] = checked(name);
    return this.#fields.get(key)?.values.join(key === 'cookie' && host.has('modernFetch') ? '; ' : ', ') ?? null;
  }

  delete(name) { this.#changed().delete(checked(name)[0]); }
  has(name) { return this.#fields.has(checked(name)[0]); }
  getSetCookie() { return [...this.#fields.get('set-cookie')?.values ?? []]; }
  entries() { return [...this.#fields.keys()].sort().flatMap((key) => (key === 'set-cookie' ? this.getSetCookie() : [this.get(key)]).map((value) => [key, value])).values(); }
  keys() { return Array.from(this, ([key]) => key).values(); }
  values() { return Array.from(this, ([, value]) => value).values(); }
  forEach(visit, self) { for (const [key, value] of this) visit.call(self, value, key, this); }
  [Symbol.iterator]() { return this.entries(); }
}

module.exports = { Headers, entriesOf, frozen };
