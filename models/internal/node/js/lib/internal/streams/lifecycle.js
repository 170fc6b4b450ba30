// What both sides of a stream share: construction, failure and destruction.

const { AbortError, coded, combine } = require('internal/errors');
const { abandoned, isDestroyed, isReadable, isRequest, isWritable } = require('internal/streams/kinds');

const messages = {
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
};
const errors = {
  of: (code) => coded(Error, code, messages[code]),
  destroyed: (method) => coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  finished: (method) => coded(Error, 'ERR_STREAM_ALREADY_FINISHED', `Cannot call ${method} after a stream was finished`),
  missing: (method) => coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  nullValue: () => coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
};

class Lifecycle {
  constructed = true;
  #deferredDestroy = null;

  constructor(stream, options) {
    this.stream = stream;
    this.emitClose = options.emitClose !== false;
    this.autoDestroy = options.autoDestroy !== false;
    this.reset();
  }

  reset() {
    this.errored = null;
    this.destroyed = this.closed = this.errorEmitted = this.closeEmitted = false;
  }

  // Holds reads, writes and destruction until the stream's _construct has called back.
  construct(whenReady) {
    let called = false;
    const done = (error) => {
      if (called) return this.fail(error ?? errors.of('ERR_MULTIPLE_CALLBACK'));
      called = this.constructed = true;
      if (this.destroyed) return this.#deferredDestroy?.(error);
      return error ? this.fail(error, true) : whenReady();
    };
    this.constructed = false;
    process.nextTick(() => {
      try {
        this.stream._construct((error) => { process.nextTick(done, error); });
      } catch (error) {
        process.nextTick(done, error);
      }
    });
  }

  note(error) {
    if (error) this.errored ||= error;
  }

  // Destroys the stream, or only reports the error when it does not destroy itself.
  fail(error, later = false) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.stream.destroy(error);
    } else if (error) {
      this.note(error);
      if (later) process.nextTick(() => this.#emitError(error));
      else this.#emitError(error);
    }
  }

  destroy(error, callback) {
    if (this.destroyed) {
      if (typeof callback === 'function') callback();
      return;
    }
    this.note(error);
    this.destroyed = true;
    if (this.constructed) this.#close(error, callback);
    else this.#deferredDestroy = (failure) => this.#close(combine(failure, error), callback);
  }

  #close(reason, callback) {
    let called = false;
    const done = (error) => {
      if (called) return;
      called = this.closed = true;
      this.note(error);
      if (typeof callback === 'function') callback(error);
      process.nextTick(() => {
        if (error) this.#emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.stream.emit('close');
      });
    };
    try {
      this.stream._destroy(reason || null, done);
    } catch (error) {
      done(error);
    }
  }

  #emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }
}

// The Lifecycle of a stream; undefined for anything else.
const lifeOf = (stream) => (stream?._writableState ?? stream?._readableState)?.life;

// Destroys a stream that its consumer has given up on.
function abandon(stream, given) {
  if (!stream || isDestroyed(stream)) return;
  const error = given || (isDestroyed(stream) === null || isReadable(stream) || isWritable(stream) ? new AbortError() : given);
  if (isRequest(stream) || isRequest(stream.req)) (isRequest(stream) ? stream : stream.req).abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else process.nextTick(closeByHand, stream, error);
  if (!stream.destroyed) abandoned.add(stream);
}

function closeByHand(stream, error) {
  stream.emit(...(error ? ['error', error] : ['close']));
  if (error) process.nextTick(closeByHand, stream);
}

module.exports = { Lifecycle, abandon, errors, lifeOf };
