// A stream's _writableState: its queue, and when callbacks run and 'drain' and 'finish' are emitted.

const { Buffer } = require('buffer');
const { errors } = require('internal/streams/lifecycle');
const { Side, asBuffer, checkEncoding, invalidChunk } = require('internal/streams/side');

const ignore = () => {};
const lean = host.has('leanWrites');
const success = host.has('writeCallbackGetsNull') ? [null] : [];

class WriteSide extends Side {
  buffered = [];
  corked = 0;
  // false for a side that is switched off.
  writable = undefined;
  // Writes, and the steps of finishing, that have not called back yet.
  pendingcb = 0;
  needDrain = false;
  ending = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  // The write that the stream is working on, as {size, callback}.
  #current = null;
  #flushing = false;
  #tickPending = false;
  // Writes with one callback that ended at once, and share a tick, as {callback, count}.
  #batch = null;
  #endCallbacks = [];

  constructor(life, options, name) {
    super(life, options, name);
    this.decodeStrings = options.decodeStrings !== false;
  }

  get writing() { return this.#current !== null; }
  get writelen() { return this.#current?.size ?? 0; }
  get bufferProcessing() { return this.#flushing; }
  get bufferedRequestCount() { return this.buffered.length; }
  getBuffer() { return [...this.buffered]; }

  // Says whether there is room for more, or gives the error that refused the write.
  write(value, encoding, callback) {
    const request = this.#toRequest(value, encoding, typeof callback === 'function' ? callback : ignore);
    if (this.ending || this.life.destroyed) {
      const error = this.ending ? errors.of('ERR_STREAM_WRITE_AFTER_END') : errors.destroyed('write');
      process.nextTick(request.callback, error);
      this.life.fail(error, true);
      return error;
    }
    this.pendingcb++;
    this.length += this.sizeOf(request.chunk);
    const roomBefore = this.length < this.highWaterMark;
    if (!lean) this.needDrain ||= !roomBefore;
    if (this.writing || this.corked || this.life.errored || !this.life.constructed) this.buffered.push(request);
    else this.#sendOne(request);
    if (lean) this.needDrain ||= !this.hasRoom;
    return (lean ? this.hasRoom : roomBefore) && !this.life.errored && !this.life.destroyed;
  }

  #toRequest(chunk, given, callback) {
    if (chunk === null) throw errors.nullValue();
    if (this.objectMode && lean) return { chunk, encoding: given, callback };
    const encoding = given === 'buffer' ? given : checkEncoding(given || this.defaultEncoding);
    if (this.objectMode || (typeof chunk === 'string' && !this.decodeStrings)) return { chunk, encoding, callback };
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : asBuffer(chunk);
    if (!bytes) throw invalidChunk(chunk);
    return { chunk: bytes, encoding: 'buffer', callback };
  }

  #send(size, callback, start) {
    this.#current = { size, callback };
    this.sync = true;
    if (this.life.destroyed) this.#written(errors.destroyed('write'));
    else start((error) => this.#written(error));
    this.sync = false;
  }

  #sendOne({ chunk, encoding, callback }) {
    this.#send(this.sizeOf(chunk), callback, (done) => this.stream._write(chunk, encoding, done));
  }

  #sendAll() {
    const requests = [...this.buffered];
    const silent = requests.every(({ callback }) => callback === ignore);
    const callAll = (error) => requests.forEach(({ callback }) => callback(error));
    const chunks = Object.assign([...requests], { allBuffers: requests.every(({ encoding }) => encoding === 'buffer') });
    this.pendingcb -= requests.length - 1;
    this.#send(this.length, silent ? ignore : callAll, (done) => this.stream._writev(chunks, done));
    this.buffered = [];
  }

  flush() {
    if (this.buffered.length === 0 || this.corked || this.#flushing || this.life.destroyed || !this.life.constructed) return;
    this.#flushing = true;
    if (this.buffered.length > 1 && this.stream._writev) this.#sendAll();
    else {
      // A write stays in the queue while it is sent, which keeps the stream from finishing meanwhile.
      const queue = this.buffered;
      let sent = 0;
      do this.#sendOne(queue[sent++]); while (sent < queue.length && !this.writing);
      queue.splice(0, sent);
    }
    this.#flushing = false;
  }

  uncork() {
    if (this.corked === 0) return;
    this.corked--;
    if (!this.writing) this.flush();
  }

  #written(error) {
    if (!this.writing) {
      this.life.fail(errors.of('ERR_MULTIPLE_CALLBACK'));
      return;
    }
    const { sync } = this;
    const { size, callback } = this.#current;
    this.#current = null;
    this.length -= size;
    this.life.note(error);
    if (!error) this.flush();
    if (error && sync) process.nextTick(() => this.#writeFailed(error, callback));
    else if (error) this.#writeFailed(error, callback);
    else if (sync) this.#acknowledgeSoon(callback);
    else this.#acknowledge(callback, 1);
  }

  #writeFailed(error, callback) {
    this.pendingcb--;
    callback(error);
    this.#failQueue();
    this.life.fail(error);
  }

  #acknowledgeSoon(callback) {
    if (lean && callback === ignore) {
      // With nobody to call, a tick is spent only on an object stream or to emit 'drain'.
      if (!this.#tickPending && (this.objectMode || (this.needDrain && this.length === 0))) {
        this.#tickPending = true;
        process.nextTick(() => this.#acknowledge(ignore, 1));
      } else {
        this.pendingcb--;
        this.finishIfDone(true);
      }
    } else if (this.#batch?.callback === callback) {
      this.#batch.count++;
    } else {
      const batch = { callback, count: 1 };
      this.#batch = batch;
      this.#tickPending = true;
      process.nextTick(() => {
        this.#batch = null;
        this.#acknowledge(callback, batch.count);
      });
    }
  }

  #acknowledge(callback, count) {
    this.#tickPending = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(...success);
    }
    if (this.life.destroyed) this.#failQueue();
    this.finishIfDone(lean);
  }

  #failQueue() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered) {
      this.length -= this.sizeOf(chunk);
      callback(this.life.errored ?? errors.destroyed('write'));
    }
    if (this.#endCallbacks.length > 0) this.#answerEnd(this.life.errored ?? errors.destroyed('end'));
    this.buffered = [];
  }

  #answerEnd(...result) {
    for (const callback of this.#endCallbacks.splice(0)) callback(...result);
  }

  beforeDestroy() {
    if (!this.life.destroyed && this.buffered.length + this.#endCallbacks.length > 0) process.nextTick(() => this.#failQueue());
  }

  end(chunk, encoding, callback) {
    const written = chunk === null || chunk === undefined || this.write(chunk, encoding);
    let error = written instanceof Error ? written : undefined;
    if (this.corked) {
      this.corked = 1;
      this.stream.uncork();
    }
    if (!error && !this.ending && !this.life.errored) {
      this.ending = true;
      this.finishIfDone(true);
      this.ended = true;
    } else if (this.finished) {
      error ??= errors.finished('end');
    } else if (this.life.destroyed) {
      error ??= errors.destroyed('end');
    }
    if (typeof callback !== 'function') return;
    if (lean) error ??= this.life.errored;
    if (error || this.finished) process.nextTick(callback, error);
    else this.#endCallbacks.push(callback);
  }

  get #done() {
    const { life } = this;
    return this.ending && !this.finished && !this.writing && this.length === 0 && this.buffered.length === 0
      && life.constructed && !life.destroyed && !life.errored && !life.errorEmitted && !life.closeEmitted;
  }

  finishIfDone(later) {
    if (!this.#done) return;
    if (!this.prefinished && !this.finalCalled) {
      if (typeof this.stream._final === 'function') this.#callFinal();
      else this.#prefinish();
    }
    if (this.pendingcb > 0) return;
    if (later) this.#finishSoon(() => this.#done);
    else if (this.#done) this.#finish();
  }

  #prefinish() {
    this.prefinished = true;
    this.finalCalled ||= lean;
    this.stream.emit('prefinish');
  }

  #callFinal() {
    let called = false;
    const done = (error) => {
      if (lean ? this.prefinished : called) {
        this.life.fail(error ?? errors.of('ERR_MULTIPLE_CALLBACK'));
        return;
      }
      called = true;
      this.pendingcb--;
      if (error) {
        this.#answerEnd(error);
        this.life.fail(error, this.sync);
      } else if (this.#done) {
        this.#prefinish();
        this.#finishSoon(() => true);
      }
    };
    this.finalCalled = this.sync = true;
    this.pendingcb++;
    try {
      this.stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  #finishSoon(stillDue) {
    this.pendingcb++;
    process.nextTick(() => {
      this.pendingcb--;
      if (stillDue()) this.#finish();
    });
  }

  #finish() {
    const readSide = this.stream._readableState;
    this.finished = true;
    this.#answerEnd(...success);
    this.stream.emit('finish');
    if (this.life.autoDestroy && (!readSide || readSide.endEmitted || readSide.readable === false)) this.stream.destroy();
  }
}

module.exports = { WriteSide };
