const { Buffer } = require('buffer');
const { resolve } = require('internal/encodings');
const { invalidArgType } = require('internal/errors');

// How many bytes at the end are only the start of a character.
function unfinished(bytes, encoding) {
  const { length } = bytes;
  if (encoding.startsWith('base64')) return length % 3;
  if (encoding === 'utf16le') return length % 2 + (bytes[length - length % 2 - 1] >> 2 === 0x36 ? 2 : 0);
  if (encoding !== 'utf8') return 0;
  for (let back = 1; back <= Math.min(length, 3); back++) {
    const leadingOnes = Math.clz32(~bytes[length - back] << 24);
    if (leadingOnes !== 1) return leadingOnes > back && leadingOnes <= 4 ? back : 0;
  }
  return 0;
}

const HELD = Symbol('held');

// It is a function, as old code calls it on an object of its own.
function StringDecoder(encoding) {
  this.encoding = resolve(encoding);
  Object.defineProperty(this, HELD, { value: Buffer.alloc(0), writable: true, configurable: true });
}

Object.defineProperties(StringDecoder.prototype, Object.getOwnPropertyDescriptors({
  // How many bytes the character under way still lacks.
  get lastNeed() {
    if (this[HELD].length === 0) return 0;
    return this.encoding === 'utf8' ? Math.clz32(~this[HELD][0] << 24) - this[HELD].length : host.unmodelled('StringDecoder.lastNeed');
  },

  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw invalidArgType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
    const bytes = Buffer.concat([this[HELD], new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)]);
    const whole = bytes.length - unfinished(bytes, this.encoding);
    this[HELD] = bytes.subarray(whole);
    return bytes.toString(this.encoding, 0, whole);
  },

  end(chunk) {
    const text = (chunk === undefined ? '' : this.write(chunk)) + this[HELD].toString(this.encoding);
    this[HELD] = Buffer.alloc(0);
    return text;
  },
}));

exports.StringDecoder = StringDecoder;
