// The parts of crypto that programs use to keep the thread pool busy.

const { Buffer } = require('buffer');
const { ignoresResult } = require('internal/callbacks');
const { copyBytes } = require('internal/encodings');
const { coded, invalidArgType, onlyIf, validateFunction, validateInteger } = require('internal/errors');
const { isSecret, secretBytes } = require('internal/secrets');

// Each digest's size, and what one round of pbkdf2 usually takes with it, in microseconds.
const DIGESTS = { md5: [16, 0.45], sha1: [20, 0.25], sha256: [32, 0.25], sha384: [48, 0.55], sha512: [64, 0.55] };
const SCRYPT_BLOCK = 0.35;
const RANDOM_BYTE = 0.0005;
// A machine can be this many times faster, or slower, than usual at no stall.
const [FASTER, SLOWER] = [4, 5];
// Longer work would hold up the model itself.
const MOST_COMPUTED = 2e6;

function digestOf(name) {
  const digest = String(name).toLowerCase().replace('-', '');
  return Object.hasOwn(DIGESTS, digest) ? digest : host.unmodelled(`the digest ${name}`);
}

function bytesOf(data, name, encoding) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType(name, 'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView', data);
  }
  return copyBytes(data, encoding).buffer;
}

// A job is {micros, result}.
function derivation(algorithm, digest, password, salt, length, micros, ...costs) {
  validateInteger(length, 'keylen', 0, 2 ** 31 - 1);
  if (isSecret(password) || isSecret(salt)) return { micros, result: () => secretBytes(length, [algorithm, digest, password, salt, ...costs]) };
  const inputs = [bytesOf(password, 'password'), bytesOf(salt, 'salt')];
  const result = () => (micros > MOST_COMPUTED ? secretBytes(length) : Buffer.from(host.derive(algorithm, digest, ...inputs, [length, ...costs])));
  return { micros, result };
}

const jobs = {
  pbkdf2(password, salt, iterations, length, name) {
    if (typeof name !== 'string') throw invalidArgType('digest', 'of type string', name);
    validateInteger(iterations, 'iterations', 1, 2 ** 31 - 1);
    const [size, round] = DIGESTS[digestOf(name)];
    return derivation('pbkdf2', digestOf(name), password, salt, length, iterations * round * Math.ceil(length / size), iterations);
  },

  scrypt(password, salt, length, options = {}) {
    const { cost = 16384, blockSize = 8, parallelization = 1, N = cost, r = blockSize, p = parallelization, maxmem = 32 << 20 } = options;
    if (128 * r * (N + p + 2) > Math.min(maxmem, 2 ** 28) || N < 2 || N & (N - 1)) host.unmodelled('crypto.scrypt with these parameters');
    return derivation('scrypt', '', password, salt, length, N * r * p * SCRYPT_BLOCK, N, r, p);
  },

  randomBytes(size) {
    onlyIf(typeof size !== 'number' || Number.isInteger(size), 'crypto.randomBytes');
    validateInteger(size, 'size', 0, 2 ** 31 - 1);
    if (size === 0) host.unmodelled('crypto.randomBytes(0)');
    return { micros: size * RANDOM_BYTE, result: () => secretBytes(size) };
  },

  randomFill(buffer, ...range) {
    if (range.length > 0 || !Buffer.isBuffer(buffer) || buffer.length === 0) host.unmodelled('crypto.randomFill on anything but a whole Buffer');
    return { micros: buffer.length * RANDOM_BYTE, result: () => secretBytes(buffer.length, undefined, buffer) };
  },
};

function runNow({ micros, result }) {
  host.work(micros / 1000 / FASTER, micros / 1000);
  return result();
}

for (const [name, prepare] of Object.entries(jobs)) {
  exports[`${name}Sync`] = (...args) => runNow(prepare(...args));
  exports[name] = (...args) => {
    if (name === 'randomBytes' && args[1] === undefined) return runNow(prepare(args[0]));
    const callback = args.pop();
    validateFunction(callback, 'callback');
    const { micros, result } = prepare(...args);
    // A key that nobody sees need not be computed.
    const finish = () => callback(null, ignoresResult(callback) && name !== 'randomFill' ? undefined : result());
    return host.submitWork(finish, name, micros / 1000 / FASTER, micros / 1000 * SLOWER);
  };
}
delete exports.randomBytesSync;

class Hash {
  #digest;
  #key;
  #parts = [];

  constructor(name, key) {
    host.complete(Hash.prototype, 'crypto.Hash.prototype');
    this.#digest = digestOf(name);
    this.#key = key;
  }

  update(data, encoding) {
    this.#checkOpen();
    this.#parts.push(isSecret(data) ? data : Buffer.from(bytesOf(data, 'data', encoding)));
    return this;
  }

  #checkOpen() {
    if (!this.#parts) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  }

  digest(encoding) {
    onlyIf(this.#parts || this.#key === undefined, 'a second hmac.digest');
    this.#checkOpen();
    const inputs = [this.#key ?? '', ...this.#parts];
    const sum = inputs.some(isSecret) ? secretBytes(DIGESTS[this.#digest][0], [this.#digest, ...inputs])
      : Buffer.from(host.digest(this.#digest, this.#key !== undefined, bytesOf(inputs[0], 'key'), bytesOf(Buffer.concat(this.#parts), 'data')));
    host.unmeasured();
    this.#parts = null;
    return Buffer.isEncoding(encoding) ? sum.toString(encoding) : sum;
  }
}

exports.createHash = (name, options) => onlyIf(options === undefined, 'crypto.createHash') ?? new Hash(name);
exports.createHmac = (name, key, options) => onlyIf((typeof key === 'string' || ArrayBuffer.isView(key)) && !options, 'crypto.createHmac') ?? new Hash(name, key);
exports.timingSafeEqual = (a, b) => {
  onlyIf(Buffer.isBuffer(a) && Buffer.isBuffer(b), 'crypto.timingSafeEqual');
  if (a.length !== b.length) throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  return a.toString('hex') === b.toString('hex');
};
exports.randomUUID = () => secretBytes(18).toString('hex');
exports.webcrypto = host.complete({ randomUUID: exports.randomUUID }, 'Crypto.prototype');
