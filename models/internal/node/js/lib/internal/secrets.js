// Random bytes, and keys made from them. A program may measure them and pass them on, but not look.

const { Buffer } = require('buffer');

const marks = new WeakMap();
const derived = new Map();
const looked = () => host.unmodelled('the value of random bytes');
const { exec } = RegExp.prototype;
const isSecret = (data) => (typeof data === 'string' ? exec.call(/[\uE000-\uF8FF]/, data) !== null : marks.has(data));

let draws = 0;

// A pattern would see the mark, not the digits that it stands for. Every use of one goes through exec.
function draw() {
  if (draws === 0) {
    RegExp.prototype.exec = function (text) {
      return isSecret(text) && !host.callerIsLibrary() ? looked() : exec.call(this, text);
    };
  }
  return String.fromCharCode(0xE000 + (draws++ % 0x1900));
}

const { log, write } = host;
const printable = (text) => (draws > 0 && isSecret(text) ? host.unmodelled('printing random bytes') : text);
host.log = (text) => log(printable(text));
host.write = (fd, text) => write(fd, fd === 1 ? printable(text) : text);

// The same inputs give the same mark, so that two keys can be compared as text.
function markFor(inputs) {
  if (!inputs) return draw();
  const name = JSON.stringify(inputs.map((input) => marks.get(input) ?? String(input)));
  if (!derived.has(name)) derived.set(name, draw());
  return derived.get(name);
}

// As text they are one private character repeated, which cannot be printed.
function secretBytes(length, inputs, filled = Buffer.alloc(0)) {
  const mark = markFor(inputs);
  const widths = { hex: 2 * length, base64: 4 * Math.ceil(length / 3), base64url: Math.ceil(length * 4 / 3) };
  const toString = (encoding) => mark.repeat(widths[encoding] ?? looked());
  Object.defineProperties(filled, { toString: { value: toString, configurable: true }, [Symbol.for('nodejs.util.inspect.custom')]: { value: looked, configurable: true } });
  const known = { __proto__: null, length, byteLength: length, toString, then: undefined, constructor: Buffer };
  const bytes = filled.length > 0 ? filled : new Proxy(filled, { get: (_, key) => (key in known ? known[key] : looked()), ownKeys: looked });
  marks.set(bytes, mark);
  return bytes;
}

module.exports = { isSecret, secretBytes };
