// stream.duplexPair: what is written to one side can be read from the other.

const { Duplex } = require('internal/streams/classes');

class DuplexSide extends Duplex {
  #other;
  // The callback of the other side's write, which waits until this side wants more.
  #heldWrite = null;

  static pair(options) {
    const sides = [new DuplexSide(options), new DuplexSide(options)];
    [sides[1].#other, sides[0].#other] = sides;
    return sides;
  }

  _read() {
    const callback = this.#heldWrite;
    this.#heldWrite = null;
    callback?.();
  }

  _write(chunk, encoding, callback) {
    if (chunk.length === 0) {
      process.nextTick(callback);
      return;
    }
    this.#other.push(chunk);
    this.#other.#heldWrite = callback;
  }

  _final(callback) { this.#other.on('end', callback).push(null); }

  _destroy(error, callback) {
    const other = this.#other;
    if (host.has('duplexesShareDestroy') && !other.destroyed) process.nextTick(() => other.destroyed || (error ? other.destroy() : other.push(null)));
    callback(error);
  }
}

module.exports = DuplexSide.pair;
