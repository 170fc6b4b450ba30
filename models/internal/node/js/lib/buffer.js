const { coded, invalidArgType, onlyIf, outOfRange, validateInteger, validateNumber } = require('internal/errors');
const { decode, encode, normalize } = require('internal/encodings');

const maxLength = 2 ** 32;

function Buffer() {
  host.unmodelled('new Buffer()');
}

const arePositions = (...values) => values.every((value) => value === undefined || (Number.isInteger(value) && value >= 0));

function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidArgType(name, 'an instance of Buffer or Uint8Array', value);
  return value;
}

function bytesOf(value, encoding) {
  if (typeof value === 'string') return encode(value, encoding);
  onlyIf(typeof value === 'number' || value instanceof Uint8Array, 'searching or filling a Buffer');
  return typeof value === 'number' ? [value & 255] : value;
}

function compare(a, b) {
  const index = a.findIndex((byte, i) => byte !== b[i]);
  return Math.sign(index < 0 || index >= b.length ? a.length - b.length : a[index] - b[index]);
}

function search(buffer, value, from, encoding, direction) {
  const needle = bytesOf(value, typeof from === 'string' ? from : encoding);
  onlyIf(from === undefined || typeof from === 'string' || Number.isInteger(from), 'searching a Buffer');
  const last = buffer.length - needle.length;
  let at = direction > 0 ? 0 : last;
  if (typeof from === 'number') at = from < 0 ? from + buffer.length : from;
  for (at = direction > 0 ? Math.max(at, 0) : Math.min(at, last); at >= 0 && at <= last; at += direction) {
    if (needle.every((byte, i) => buffer[at + i] === byte)) return at;
  }
  return -1;
}

// Splits off the encoding that may follow any number of optional positions.
const positionsAndEncoding = (args) => (typeof args.at(-1) === 'string' ? [args.slice(0, -1), args.at(-1)] : [args]);

class Bytes extends Uint8Array {
  toString(encoding, start = 0, end = this.length) {
    onlyIf(encoding || encoding === undefined, 'buffer.toString');
    return decode(this.subarray(Math.max(start, 0), Math.max(end, 0)), encoding);
  }

  toJSON() { return { type: 'Buffer', data: [...this] }; }
  slice(start, end) { return this.subarray(start, end); }
  equals(other) { return compare(this, checkBytes(other, 'otherBuffer')) === 0; }
  compare(other, ...range) { return range.length > 0 ? host.unmodelled('buffer.compare with a range') : compare(this, checkBytes(other, 'target')); }
  indexOf(value, from, encoding) { return search(this, value, from, encoding, 1); }
  lastIndexOf(value, from, encoding) { return search(this, value, from, encoding, -1); }
  includes(value, from, encoding) { return this.indexOf(value, from, encoding) >= 0; }

  copy(target, at = 0, start = 0, end = this.length) {
    onlyIf(target instanceof Uint8Array && arePositions(at, start, end) && start <= this.length, 'buffer.copy');
    const part = this.subarray(start, Math.min(end, start + Math.max(target.length - at, 0)));
    if (part.length > 0) target.set(part, at);
    return part.length;
  }

  write(text, ...args) {
    const [[at = 0, length = Infinity], encoding = 'utf8'] = positionsAndEncoding(args);
    validateInteger(at, 'offset', 0, this.length);
    onlyIf(typeof text === 'string' && (length === Infinity || (arePositions(length) && length <= this.length)), 'buffer.write');
    const bytes = encode(text, encoding);
    let count = Math.min(bytes.length, length, this.length - at);
    // Only whole characters are written.
    if (normalize(encoding) === 'utf16le') count -= count % 2;
    while (normalize(encoding) === 'utf8' && bytes[count] >> 6 === 2) count--;
    this.set(bytes.subarray(0, count), at);
    return count;
  }

  fill(value, ...args) {
    const [[start = 0, end = this.length], encoding] = positionsAndEncoding(args);
    onlyIf(arePositions(start, end) && end <= this.length, 'buffer.fill');
    const pattern = bytesOf(value, encoding);
    super.fill(pattern[0], start, end);
    for (let i = start; pattern.length > 1 && i < end; i++) this[i] = pattern[(i - start) % pattern.length];
    return this;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const hidden = this.length - 50;
    const rest = hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : '';
    return `<Buffer ${this.toString('hex', 0, 50).replace(/..(?!$)/g, '$& ')}${rest}>`;
  }
}

function viewAt(buffer, offset, size) {
  validateInteger(offset, 'offset');
  if (buffer.length < size) throw coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', 'Attempt to access memory outside buffer bounds');
  if (offset < 0 || offset + size > buffer.length) throw outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

// readUInt16LE, writeDoubleBE and the rest.
function defineNumber(name, type, size) {
  for (const order of size === 1 ? [''] : ['LE', 'BE']) {
    Bytes.prototype[`read${name}${order}`] = function (offset = 0) {
      return viewAt(this, offset, size)[`get${type}`](0, order === 'LE');
    };
    Bytes.prototype[`write${name}${order}`] = function (value, offset = 0) {
      const min = type.includes('Int') ? -(2 ** (size * 8 - 1)) : 0;
      const max = min + 2 ** (size * 8) - 1;
      if (!type.startsWith('Float') && (value < min || value > max)) throw outOfRange('value', `>= ${min} and <= ${max}`, value);
      viewAt(this, offset, size)[`set${type}`](0, value, order === 'LE');
      return offset + size;
    };
  }
}
for (const type of ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'BigInt64', 'BigUint64']) {
  for (const name of [type, type.replace('Ui', 'UI')]) defineNumber(name, type, type.replace(/\D+/, '') / 8);
}
defineNumber('Float', 'Float32', 4);
defineNumber('Double', 'Float64', 8);

function alloc(size, fill, encoding) {
  validateNumber(size, 'size');
  if (!(size >= 0 && size <= maxLength)) host.unmodelled('Buffer.alloc with a size out of range');
  return fill ? new Bytes(size).fill(fill, 0, size, encoding) : new Bytes(size);
}

Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Bytes.prototype;
Object.defineProperty(Buffer.prototype, 'constructor', { value: Buffer });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes });
Object.assign(Buffer, {
  poolSize: 8192,
  alloc,
  allocUnsafe: (size) => alloc(size),
  allocUnsafeSlow: (size) => alloc(size),
  compare: (a, b) => compare(checkBytes(a, 'buf1'), checkBytes(b, 'buf2')),
  isBuffer: (value) => value instanceof Bytes,
  isEncoding: (name) => typeof name === 'string' && normalize(name) !== undefined,

  byteLength(value, encoding) {
    if (typeof value === 'string') return encode(value, Buffer.isEncoding(encoding) ? encoding : 'utf8').length;
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) return value.byteLength;
    throw invalidArgType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
  },

  from(value, encodingOrOffset, length) {
    if (typeof value === 'string') return new Bytes(encode(value, typeof encodingOrOffset === 'string' ? encodingOrOffset : 'utf8').buffer);
    if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) return new Bytes(value, encodingOrOffset, length);
    if (value instanceof String) return Buffer.from(String(value), encodingOrOffset);
    if (typeof value === 'object' && value?.length !== undefined) return new Bytes(value);
    if (value?.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
    throw invalidArgType('first argument', 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object', value);
  },

  concat(list, length) {
    if (!Array.isArray(list)) throw invalidArgType('list', 'an instance of Array', list);
    if (length !== undefined && list.length > 0) validateInteger(length, 'length', 0);
    const stranger = list.findIndex((part) => !(part instanceof Uint8Array));
    if (stranger >= 0) throw invalidArgType(`list[${stranger}]`, 'an instance of Buffer or Uint8Array', list[stranger]);
    const whole = new Bytes(list.length === 0 ? 0 : length ?? list.reduce((sum, part) => sum + part.length, 0));
    list.reduce((at, part) => at + whole.copy.call(part, whole, at), 0);
    return whole;
  },
});

exports.Buffer = Buffer;
exports.atob = (text) => require('internal/text').atob(text);
exports.btoa = (text) => require('internal/text').btoa(text);
