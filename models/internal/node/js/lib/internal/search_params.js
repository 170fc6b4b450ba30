// https://url.spec.whatwg.org/#interface-urlsearchparams

const { onlyIf } = require('internal/errors');
const { fieldsOf } = require('internal/query_fields');

const encode = (text) => encodeURIComponent(text).replace(/[!'()~]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`).replaceAll('%20', '+');

// For the parameters of a URL, holds what takes the new query after a change.
const owners = new WeakMap();

class URLSearchParams {
  #fields;

  constructor(given = '') {
    const fields = Object(given) !== given ? fieldsOf(`${given}`.replace(/^\?/, '')) : [...(given[Symbol.iterator] ? given : Object.entries(given))];
    onlyIf(fields.every((field) => Array.isArray(field) && field.length === 2), 'new URLSearchParams');
    this.#fields = fields.map(([name, value]) => [`${name}`, `${value}`]);
  }

  #change(fields) {
    this.#fields = fields;
    owners.get(this)?.(this.toString());
  }

  #others(name, value) {
    onlyIf(value === undefined, 'URLSearchParams with a name and a value');
    return this.#fields.filter(([other]) => other !== `${name}`);
  }

  get size() { return this.#fields.length; }
  getAll(name) { return this.#fields.filter(([other]) => other === `${name}`).map(([, value]) => value); }
  get(name) { return this.getAll(name)[0] ?? null; }
  has(name, value) { return this.#others(name, value).length < this.#fields.length; }
  append(name, value) { this.#change([...this.#fields, [`${name}`, `${value}`]]); }
  delete(name, value) { this.#change(this.#others(name, value)); }
  sort() { this.#change([...this.#fields].sort(([a], [b]) => (a > b) - (a < b))); }

  set(name, value) {
    const at = this.#fields.findIndex(([other]) => other === `${name}`);
    const others = this.#others(name);
    others.splice(at < 0 ? others.length : at, 0, [`${name}`, `${value}`]);
    this.#change(others);
  }

  * entries() { for (let i = 0; i < this.#fields.length; i++) yield [...this.#fields[i]]; }
  * keys() { for (const [name] of this) yield name; }
  * values() { for (const [, value] of this) yield value; }
  forEach(visit, self) { for (const [name, value] of this) visit.call(self, value, name, this); }
  toString() { return this.#fields.map((field) => field.map(encode).join('=')).join('&'); }
  [Symbol.iterator]() { return this.entries(); }
  get [Symbol.toStringTag]() { return 'URLSearchParams'; }
}

function paramsOf(search, onChange) {
  const params = new URLSearchParams(search);
  owners.set(params, onChange);
  return params;
}

module.exports = { URLSearchParams, paramsOf };
