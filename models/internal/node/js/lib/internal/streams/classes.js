// The public faces of Readable, Writable and Duplex. They are functions, as old code calls them without new.

const EventEmitter = require('events');
const { abortedBy } = require('internal/errors');
const { Lifecycle, errors, lifeOf } = require('internal/streams/lifecycle');
const { checkEncoding } = require('internal/streams/side');
const { ReadSide } = require('internal/streams/read_side');
const { WriteSide } = require('internal/streams/write_side');

function Stream(options) {
  EventEmitter.call(this, options);
}

// Plain writes, as to process.stdout, are all that older streams do in the same order.
function requireModernStreams() {
  if (!host.has('modernStreams')) host.unmodelled('streams before Node 18');
}

// sides lists 'readable', 'writable' or both.
function initialize(stream, options, sides) {
  if (sides.includes('readable')) requireModernStreams();
  Stream.call(stream, options);
  const life = new Lifecycle(stream, options);
  const [readSide, writeSide] = [['readable', ReadSide], ['writable', WriteSide]].map(([name, Side]) => (
    sides.includes(name) ? (stream[`_${name}State`] = new Side(life, options, sides.length > 1 && name)) : null));
  for (const hook of ['destroy', 'construct', ...(readSide ? ['read'] : []), ...(writeSide ? ['write', 'writev', 'final'] : [])]) {
    if (typeof options[hook] === 'function') stream[`_${hook}`] = options[hook];
  }
  if (readSide && writeSide) {
    stream.allowHalfOpen = options.allowHalfOpen !== false;
    if (options.readable === false) Object.assign(readSide, { readable: false, ended: true, endEmitted: true });
    if (options.writable === false) Object.assign(writeSide, { writable: false, ending: true, ended: true, finished: true });
  }
  if (options.signal) addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  requireModernStreams();
  life.construct(() => {
    if (readSide?.needReadable) readSide.readAhead();
    if (writeSide && !writeSide.writing) writeSide.flush();
    writeSide?.finishIfDone(false);
  });
}

function addAbortSignal(signal, stream) {
  const abort = () => stream.destroy(abortedBy(signal));
  if (signal.aborted) abort();
  else require('internal/streams/finished').finished(stream, require('internal/awaiting').onAbort(signal, abort));
  return stream;
}

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  initialize(this, options ?? {}, ['readable']);
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  initialize(this, options ?? {}, ['writable']);
}

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  initialize(this, options ?? {}, ['readable', 'writable']);
}

const shared = {
  destroy(error, callback) {
    requireModernStreams();
    if (!this._readableState || host.has('duplexDestroyFailsWrites')) this._writableState?.beforeDestroy();
    lifeOf(this).destroy(error, callback);
    return this;
  },

  _destroy(error, callback) { callback(error); },

  // For streams that outlive their destruction, such as process.stdout.
  _undestroy() {
    const { _readableState: readSide, _writableState: writeSide } = this;
    lifeOf(this).reset();
    if (readSide) readSide.reading = false;
    if (readSide) readSide.ended = readSide.endEmitted = readSide.readable === false;
    if (writeSide) writeSide.finalCalled = writeSide.prefinished = false;
    if (writeSide) writeSide.ending = writeSide.ended = writeSide.finished = writeSide.writable === false;
  },

  [EventEmitter.captureRejectionSymbol](error) { this.destroy(error); },
  [Symbol.for('nodejs.util.inspect.custom')]() { return host.unmodelled('printing a stream'); },
  get destroyed() { return lifeOf(this)?.destroyed ?? false; },
  set destroyed(value) { if (lifeOf(this)) lifeOf(this).destroyed = value; },
  get closed() { return lifeOf(this).closed; },
  get errored() { return lifeOf(this).errored; },
};

const reading = {
  _read() { throw errors.missing('_read'); },
  read(size) { return this._readableState.read(Number.isInteger(size) ? size : parseInt(size, 10)); },
  push(chunk, encoding) { return this._readableState.add(chunk, encoding, false); },
  unshift(chunk, encoding) { return this._readableState.add(chunk, encoding, true); },
  isPaused() { return this._readableState.paused === true || this._readableState.flowing === false; },
  pipe(destination, options) { return require('internal/streams/pipe').pipe(this, destination, options); },
  unpipe(destination) { return require('internal/streams/pipe').unpipe(this, destination); },
  iterator(options) { return require('internal/streams/iterate').iterate(this, options); },
  toArray(options) { return require('internal/streams/iterate').toArray(this, options); },
  [Symbol.asyncIterator]() { return reading.iterator.call(this); },

  pause() {
    this._readableState.pause();
    return this;
  },

  resume() {
    this._readableState.resume();
    return this;
  },

  setEncoding(encoding) {
    this._readableState.setEncoding(encoding);
    return this;
  },

  on(type, listener) {
    Stream.prototype.on.call(this, type, listener);
    if (type === 'data') this._readableState.dataListenerAdded();
    if (type === 'readable') this._readableState.readableListenerAdded();
    return this;
  },

  removeListener(type, listener) {
    Stream.prototype.removeListener.call(this, type, listener);
    if (type === 'data' && this.listenerCount('data') === 0) this._readableState.dataListening = false;
    if (type === 'readable') this._readableState.readableListenerRemoved();
    return this;
  },

  removeAllListeners(...types) {
    Stream.prototype.removeAllListeners.apply(this, types);
    if (types[0] === 'readable' || types[0] === undefined) this._readableState.readableListenerRemoved();
    return this;
  },

  get readable() {
    const side = this._readableState;
    return Boolean(side) && side.readable !== false && !side.destroyed && !side.errorEmitted && !side.endEmitted;
  },
  set readable(value) { if (this._readableState) this._readableState.readable = Boolean(value); },
  get readableAborted() {
    const side = this._readableState;
    return side.readable !== false && Boolean(side.destroyed || side.errored) && !side.endEmitted;
  },
};
reading.addListener = reading.on;
reading.off = reading.removeListener;

const writing = {
  _writev: null,

  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors.missing('_write');
    this._writev([{ chunk, encoding }], callback);
  },

  write(chunk, encoding, callback) {
    return this._writableState.write(...(typeof encoding === 'function' ? [chunk, null, encoding] : [chunk, encoding, callback])) === true;
  },

  end(chunk, encoding, callback) {
    requireModernStreams();
    if (typeof chunk === 'function') this._writableState.end(null, null, chunk);
    else if (typeof encoding === 'function') this._writableState.end(chunk, null, encoding);
    else this._writableState.end(chunk, encoding, callback);
    return this;
  },

  cork() { this._writableState.corked++; },
  uncork() { this._writableState.uncork(); },

  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkEncoding(encoding).toLowerCase();
    return this;
  },

  get writable() {
    const side = this._writableState;
    return Boolean(side) && side.writable !== false && !side.destroyed && !side.errored && !side.ending;
  },
  set writable(value) { if (this._writableState) this._writableState.writable = Boolean(value); },
  get writableNeedDrain() { return this._writableState.needDrain && !this._writableState.ending && !this._writableState.destroyed; },
};

// Getters that show one field of a side: readableLength is _readableState.length.
function expose(target, name, fields) {
  for (const [suffix, field] of Object.entries({ ...fields, Length: 'length', HighWaterMark: 'highWaterMark', ObjectMode: 'objectMode' })) {
    Object.defineProperty(target, name + suffix, { get() { return this[`_${name}State`][field]; }, configurable: true });
  }
}
expose(reading, 'readable', { Flowing: 'flowing', Ended: 'endEmitted', DidRead: 'dataEmitted', Encoding: 'encoding' });
expose(writing, 'writable', { Ended: 'ending', Finished: 'finished', Corked: 'corked' });

function derive(Child, Parent, ...members) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  for (const each of members) Object.defineProperties(Child.prototype, Object.getOwnPropertyDescriptors(each));
}
derive(Stream, EventEmitter, { pipe() { host.unmodelled('piping a legacy Stream'); } });
derive(Readable, Stream, shared, reading);
derive(Writable, Stream, shared, writing, { pipe() { lifeOf(this).fail(errors.of('ERR_STREAM_CANNOT_PIPE')); } });
derive(Duplex, Readable, writing);

Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return Object.prototype.isPrototypeOf.call(this.prototype, object) || (this === Writable && object?._writableState instanceof WriteSide);
  },
});
Readable.from = (iterable, options) => require('internal/streams/from').from(iterable, options);
for (const type of [Readable, Writable, Duplex]) host.complete(type, `stream.${type.name}`);
host.complete(ReadSide.prototype, 'stream.Readable.ReadableState.prototype');
host.complete(WriteSide.prototype, 'stream.Writable.WritableState.prototype');

module.exports = { Stream, Readable, Writable, Duplex, addAbortSignal, derive };
