// The base of a stream's reading and writing states.

const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue, unknownEncoding } = require('internal/errors');

const defaultMarks = { bytes: host.has('largeHighWaterMark') ? 65536 : 16384, objects: 16 };

function checkEncoding(encoding) {
  if (!Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
  return encoding;
}

// chunk as a Buffer, or undefined when it is not binary data.
function asBuffer(chunk) {
  if (Buffer.isBuffer(chunk)) return chunk;
  const binary = host.has('streamsTakeAnyView') ? ArrayBuffer.isView(chunk) : chunk instanceof Uint8Array;
  return binary ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

function invalidChunk(chunk) {
  const types = host.has('streamsTakeAnyView') ? 'Buffer, TypedArray, or DataView' : 'Buffer or Uint8Array';
  return invalidArgType('chunk', `of type string or an instance of ${types}`, chunk);
}

class Side {
  length = 0;
  // Whether the stream's own _read or _write is still on the stack.
  sync = true;
  ended = false;

  // A duplex stream names the side, 'readable' or 'writable', to pick that side's own options.
  constructor(life, options, name) {
    this.life = life;
    this.stream = life.stream;
    this.objectMode = Boolean(options.objectMode || (name && options[`${name}ObjectMode`]));
    const key = name ? `${name}HighWaterMark` : 'highWaterMark';
    this.highWaterMark = options.highWaterMark ?? options[key] ?? defaultMarks[this.objectMode ? 'objects' : 'bytes'];
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) throw invalidArgValue(`options.${key}`, this.highWaterMark);
    this.defaultEncoding = checkEncoding(options.defaultEncoding ?? 'utf8').replace(/^utf-8$/, 'utf8');
  }

  sizeOf(chunk) { return this.objectMode ? 1 : chunk.length; }
  get hasRoom() { return this.length < this.highWaterMark || this.length === 0; }
}

for (const key of ['constructed', 'destroyed', 'closed', 'errored', 'errorEmitted', 'closeEmitted', 'emitClose', 'autoDestroy']) {
  Object.defineProperty(Side.prototype, key, { get() { return this.life[key]; }, set(value) { this.life[key] = value; } });
}

module.exports = { Side, asBuffer, checkEncoding, defaultMarks, invalidChunk };
