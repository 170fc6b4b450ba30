// A stream's _readableState: its buffer, and when 'data', 'readable' and 'end' are emitted.

const { Buffer } = require('buffer');
const { outOfRange } = require('internal/errors');
const { errors } = require('internal/streams/lifecycle');
const { Side, asBuffer, invalidChunk } = require('internal/streams/side');

const keepsNeedReadable = host.has('streamStateBits');

class ReadSide extends Side {
  #chunks = [];
  // How many chunks have been read since the buffer was last empty. Node leaves a null for each.
  #consumed = 0;
  pipes = [];
  // The pipe destinations that must drain before the flow resumes.
  congested = new Set();
  multiAwaitDrain = false;
  decoder = null;
  encoding = null;
  // Both are null until something consumes the stream.
  flowing = null;
  #paused = null;
  reading = false;
  endEmitted = false;
  dataEmitted = false;
  dataListening = false;
  readableListening = false;
  needReadable = false;
  emittedReadable = false;
  #endUnannounced = false;
  #scheduled = { readAhead: false, resume: false, end: false };

  constructor(life, options, name) {
    super(life, options, name);
    if (!options.encoding) return;
    this.setEncoding(options.encoding);
    this.encoding = options.encoding;
  }

  get hasDataListener() { return host.has('streamStateBits') ? this.dataListening : this.stream.listenerCount('data') > 0; }
  get paused() { return Boolean(this.#paused); }
  set paused(value) { this.#paused = Boolean(value); }
  get pipesCount() { return this.pipes.length; }
  get readingMore() { return this.#scheduled.readAhead; }
  set readingMore(value) { this.#scheduled.readAhead = value; }
  get resumeScheduled() { return this.#scheduled.resume; }
  get awaitDrainWriters() { return this.multiAwaitDrain ? this.congested : [...this.congested][0] ?? null; }

  get buffer() {
    if (!host.has('streamBufferIsArray')) host.unmodelled("a readable stream's buffer on this release");
    return this.#consumed > 0 ? [...Array(this.#consumed).fill(null), ...this.#chunks] : this.#chunks;
  }

  get #broken() { return this.life.destroyed || this.life.errored; }

  setEncoding(encoding) {
    this.decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    let text = this.#chunks.map((chunk) => this.decoder.write(chunk)).join('');
    if (this.ended && host.has('lateEncodingFlushes')) text += this.decoder.end();
    this.#chunks = text ? [text] : [];
    this.#consumed = 0;
    this.length = text.length;
  }

  // push and unshift. Says whether the source should go on.
  add(value, encoding, atFront) {
    if (value === null) return this.#endOfSource();
    const chunk = this.objectMode || value === undefined ? value : this.#toChunk(value, encoding || this.defaultEncoding, atFront);
    if (chunk === null) return this.#refuse(invalidChunk(value));
    const empty = (data) => !this.objectMode && !data?.length;
    if (!empty(chunk)) {
      if (atFront && this.endEmitted) return this.#refuse(errors.of('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
      if (!atFront && this.ended) return this.#refuse(errors.of('ERR_STREAM_PUSH_AFTER_EOF'));
      if (this.#broken) return false;
    }
    if (!atFront) this.reading = false;
    const data = this.decoder && !atFront && !empty(chunk) ? this.decoder.write(chunk) : chunk;
    if (!empty(data)) this.#accept(data, atFront);
    if (!empty(data) || !atFront) this.readAhead();
    return !this.ended && this.hasRoom;
  }

  #toChunk(value, encoding, atFront) {
    if (typeof value !== 'string') return asBuffer(value) ?? null;
    if (encoding === this.encoding) return value;
    const bytes = Buffer.from(value, encoding);
    return atFront && this.encoding ? bytes.toString(this.encoding) : bytes;
  }

  #refuse(error) {
    this.life.fail(error);
    return !host.has('streamStateBits') && !this.ended && this.hasRoom;
  }

  #accept(chunk, atFront) {
    if (this.flowing && this.length === 0 && !this.sync && this.hasDataListener) {
      this.congested.clear();
      this.#emitData(chunk);
      return;
    }
    this.#store(chunk, atFront);
    if (this.needReadable) this.#announceSoon();
  }

  #store(chunk, atFront) {
    this.length += this.sizeOf(chunk);
    this.#chunks[atFront ? 'unshift' : 'push'](chunk);
    if (atFront && this.#consumed > 0) this.#consumed--;
  }

  #emitData(chunk) {
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #endOfSource() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) this.#store(rest, false);
    this.ended = true;
    if (!this.sync) {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#announce();
    } else if (this.flowing || this.needReadable || this.stream.listenerCount('readable') > 0 || !host.has('endWaitsForAReader')) {
      this.#announceSoon();
    } else {
      this.#endUnannounced = true;
    }
    return false;
  }

  #announceSoon() {
    this.needReadable = false;
    if (!this.emittedReadable) process.nextTick(() => this.#announce());
    this.emittedReadable = true;
  }

  #announce() {
    if (!this.#broken && (this.length > 0 || this.ended)) {
      this.stream.emit('readable');
      this.emittedReadable = false;
    }
    this.#wantReadable(!this.flowing && !this.ended);
    this.#flow();
  }

  #wantReadable(wanted) {
    this.needReadable = (wanted && this.length <= this.highWaterMark) || (keepsNeedReadable && this.needReadable);
  }

  #flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  // Fills the buffer on the next tick, for as long as the source answers at once.
  readAhead() {
    if (this.#scheduled.readAhead || !this.life.constructed || (this.reading && host.has('noReadAheadWhileReading'))) return;
    this.#scheduled.readAhead = true;
    process.nextTick(() => {
      let before = -1;
      while (before !== this.length && !this.reading && !this.ended && (this.length < this.highWaterMark || (this.flowing && this.length === 0))) {
        before = this.length;
        this.stream.read(0);
      }
      this.#scheduled.readAhead = false;
    });
  }

  // How much read(wanted) can have now. wanted is NaN when no size was given.
  #available(wanted) {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (!Number.isNaN(wanted)) return wanted <= this.length || this.ended ? Math.min(wanted, this.length) : 0;
    const oneChunk = this.flowing || (!this.decoder && host.has('readGivesOneChunk'));
    return oneChunk && this.length > 0 ? this.#chunks[0].length : this.length;
  }

  #take(size) {
    this.length -= size;
    this.congested.clear();
    const before = this.#chunks.length;
    const taken = this.objectMode ? this.#chunks.shift() : this.#takeBytes(size);
    this.#consumed += before - this.#chunks.length;
    if (this.#chunks.length === 0 || this.#consumed > 1024) this.#consumed = 0;
    return taken;
  }

  #takeBytes(size) {
    const parts = [];
    for (let left = size; left > 0; left -= parts.at(-1).length) {
      const chunk = this.#chunks.shift();
      if (chunk.length > left) this.#chunks.unshift(chunk.slice(left));
      parts.push(chunk.length > left ? chunk.slice(0, left) : chunk);
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : Buffer.concat(parts);
  }

  #pull() {
    this.reading = this.sync = true;
    this.needReadable ||= this.length === 0;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.sync = false;
  }

  read(wanted) {
    if (wanted > this.highWaterMark && wanted > 2 ** 30) throw outOfRange('size', '<= 1GiB', wanted);
    if (wanted > this.highWaterMark) this.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
    if (wanted !== 0) this.emittedReadable = this.#endUnannounced = false;
    const spent = this.ended && this.length === 0;
    if (wanted === 0 && this.needReadable && !spent && (this.ended || !this.hasRoom)) {
      this.#announceSoon();
      return null;
    }
    let size = this.#available(wanted);
    if (size === 0 && this.ended) {
      if (spent) this.#endSoon();
      return null;
    }
    const runningLow = this.needReadable || this.length === 0 || this.length - size < this.highWaterMark;
    if (runningLow && !this.reading && !this.ended && !this.#broken && this.life.constructed) {
      this.#pull();
      if (!this.reading) size = this.#available(wanted);
    }
    if (this.length === 0) size = 0;
    const chunk = size > 0 ? this.#take(size) : null;
    if (chunk === null) this.#wantReadable(true);
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && wanted !== size) this.#endSoon();
    if (chunk !== null && !this.life.errorEmitted && !this.life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  #endSoon() {
    if (this.endEmitted || this.#scheduled.end) return;
    this.#scheduled.end = host.has('endScheduledOnce');
    process.nextTick(() => {
      this.#scheduled.end = false;
      // An unshift or an error may have come in between.
      if (!this.life.errored && !this.life.closeEmitted && !this.endEmitted && this.length === 0) this.#emitEnd();
    });
  }

  #emitEnd() {
    const { stream } = this;
    const writeSide = stream._writableState;
    this.endEmitted = true;
    stream.emit('end');
    if (stream.writable && stream.allowHalfOpen === false) process.nextTick(() => stream.writable && stream.end());
    else if (this.life.autoDestroy && (!writeSide || writeSide.finished || writeSide.writable === false)) stream.destroy();
  }

  resume() {
    if (this.life.destroyed && host.has('destroyedStreamsIgnoreFlow')) return;
    this.paused = false;
    if (this.flowing) return;
    this.flowing = !this.readableListening;
    if (this.#scheduled.resume) return;
    this.#scheduled.resume = true;
    process.nextTick(() => {
      if (!this.reading) this.stream.read(0);
      this.#scheduled.resume = false;
      this.stream.emit('resume');
      this.#flow();
      if (this.flowing && !this.reading) this.stream.read(0);
    });
  }

  pause() {
    if (this.life.destroyed && host.has('destroyedStreamsIgnoreFlow')) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit('pause');
    }
    this.paused = true;
  }

  dataListenerAdded() {
    this.dataListening = true;
    this.readableListening = this.stream.listenerCount('readable') > 0 || (host.has('streamStateBits') && this.readableListening);
    if (this.flowing !== false) this.stream.resume();
  }

  readableListenerAdded() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length > 0 || this.#endUnannounced) this.#announceSoon();
    if (this.length > 0) return;
    this.#endUnannounced = false;
    if (!this.reading) process.nextTick(() => this.stream.read(0));
  }

  readableListenerRemoved() {
    process.nextTick(() => {
      this.readableListening = this.stream.listenerCount('readable') > 0;
      if (this.#scheduled.resume && this.#paused === false) this.flowing = true;
      else if (this.hasDataListener) this.stream.resume();
      else if (!this.readableListening) this.flowing = null;
    });
  }
}

module.exports = { ReadSide };
