// What may stand in a header, and the errors that the parts of http share.

const { coded } = require('internal/errors');

const isToken = (text) => /^[\w!#$%&'*+.^`|~-]+$/.test(text);
const hasWord = (value, word) => new RegExp(`(^|\\W)${word}($|\\W)`, 'i').test(value);
const badToken = (label, text) => coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${text}"]`);
const headersSent = (action) => coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${action} headers after they are sent to the client`);
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

function validateText(value, place, name) {
  if (/[^\t -~\x80-\xff]/.test(value)) throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${place}${name === undefined ? '' : ` ["${name}"]`}`);
}

function validateHeaderName(name, label) {
  if (typeof name !== 'string' || !isToken(name)) throw badToken(label || 'Header name', name);
}

function validateHeaderValue(name, value) {
  if (value === undefined) throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  if (/[\uE000-\uF8FF]/.test(value)) host.unmodelled('random bytes in a header'); // see secrets.js
  validateText(value, 'header content', name);
}

// Whether this release has a member, and with it the option of the same name.
const releaseHas = (owner, name) => new RegExp(`(^|\t)${name}\t.[^x]`).test(host.names(owner));

const STATUS_CODES = host.complete({}, 'http.STATUS_CODES');
const METHODS = JSON.parse(/METHODS\t\+=([^\t]*)/.exec(host.names('http'))[1]);

module.exports = { METHODS, STATUS_CODES, badToken, connectionReset, hasWord, headersSent, isToken, releaseHas, validateHeaderName, validateHeaderValue, validateText };
