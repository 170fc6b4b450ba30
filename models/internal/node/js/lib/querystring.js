const { onlyIf } = require('internal/errors');
const { fieldsOf, unescape } = require('internal/query_fields');

const MOST_KEYS = 1000;

function parse(query, separator, equals, options) {
  const fields = typeof query === 'string' ? fieldsOf(query, separator || '&', equals || '=') : [];
  onlyIf(options === undefined && fields.length < MOST_KEYS, 'querystring.parse');
  const parsed = { __proto__: null };
  for (const [name, value] of fields) parsed[name] = name in parsed ? [parsed[name], value].flat() : value;
  return parsed;
}

const textOf = (value) => (['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? encodeURIComponent(value) : '');

function stringify(object, separator, equals, options) {
  onlyIf(options === undefined, 'querystring.stringify');
  if (typeof object !== 'object' || object === null) return '';
  return Object.entries(object).flatMap(([name, values]) => [values].flat().map((value) => textOf(name) + (equals || '=') + textOf(value))).join(separator || '&');
}

module.exports = { parse, stringify, decode: parse, encode: stringify, unescape, escape: (text) => encodeURIComponent(text) };
