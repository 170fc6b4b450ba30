const { Duplex, derive } = require('internal/streams/classes');
const { errors } = require('internal/streams/lifecycle');

// The callback of a write that waits until its output has been read.
const heldWrite = Symbol('heldWrite');

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  const unbuffered = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
  const marks = { highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark: options?.writableHighWaterMark || 0 };
  Duplex.call(this, unbuffered ? { ...options, ...marks } : options);
  this._readableState.sync = false;
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  // A stream with its own _final is still flushed, afterwards.
  this.on('prefinish', () => {
    if (this._final !== Transform.prototype._final) flush(this, (error) => error && this.destroy(error));
  });
}

function flush(stream, callback) {
  const finish = (error, data) => {
    if (!error && data !== undefined && data !== null) stream.push(data);
    if (!error) stream.push(null);
    callback(error);
  };
  if (typeof stream._flush === 'function' && !stream.destroyed) stream._flush(finish);
  else finish();
}

derive(Transform, Duplex, {
  _transform() { throw errors.missing('_transform'); },
  _final(callback) { flush(this, callback); },

  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, data) => {
      if (!error && data !== undefined && data !== null) this.push(data);
      if (error) callback(error);
      else if (output.ended && host.has('endedTransformDefers')) process.nextTick(callback);
      else if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) callback();
      else this[heldWrite] = callback;
    });
  },

  _read() {
    const callback = this[heldWrite];
    this[heldWrite] = null;
    callback?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}
derive(PassThrough, Transform, { _transform(chunk, encoding, callback) { callback(null, chunk); } });

module.exports = { Transform, PassThrough };
