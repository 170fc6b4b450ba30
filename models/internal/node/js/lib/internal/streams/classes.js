// The public faces of Readable, Writable and Duplex. They are functions, as old code calls them without new.

const EventEmitter = require('events');
const { AbortError, abortedBy, coded, invalidArgValue, validateAbortSignal, validateObject } = require('internal/errors');
const { Lifecycle, abandon, errors, lifeOf } = require('internal/streams/lifecycle');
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
  if (host.has('emitterShapeMode')) {
    const types = ['close', 'error', ...(sides.includes('writable') ? ['prefinish', 'finish', 'drain'] : []), ...(sides.includes('readable') ? ['data', 'end', 'readable'] : [])];
    stream._events ??= Object.setPrototypeOf(Object.fromEntries(types.map((type) => [type, undefined])), null);
  }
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
  if (options.signal) {
    validateAbortSignal(options.signal, 'signal');
    addAbortSignal(options.signal, stream);
  }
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
    lifeOf(this).constructed = true;
    if (readSide) readSide.reading = false;
    if (readSide) readSide.ended = readSide.endEmitted = readSide.readable === false;
    if (writeSide) writeSide.finalCalled = writeSide.prefinished = false;
    if (writeSide) writeSide.ending = writeSide.ended = writeSide.finished = writeSide.writable === false;
  },

  [EventEmitter.captureRejectionSymbol](error) { this.destroy(error); },
  get destroyed() { return lifeOf(this)?.destroyed ?? false; },
  set destroyed(value) { if (lifeOf(this)) lifeOf(this).destroyed = value; },
  get closed() { return lifeOf(this)?.closed ?? false; },
  get errored() { return lifeOf(this)?.errored ?? null; },
};

const reading = {
  _read() { throw errors.missing('_read'); },
  read(size) { return this._readableState.read(Number.isInteger(size) ? size : parseInt(size, 10)); },
  push(chunk, encoding) { return this._readableState.add(chunk, encoding, false); },
  unshift(chunk, encoding) { return this._readableState.add(chunk, encoding, true); },
  isPaused() { return this._readableState.paused === true || this._readableState.flowing === false; },
  pipe(destination, options) { return require('internal/streams/pipe').pipe(this, destination, options); },
  unpipe(destination) { return require('internal/streams/pipe').unpipe(this, destination); },
  wrap(old) { return require('internal/streams/legacy').wrap(this, old); },
  [Symbol.asyncIterator]() { return reading.iterator.call(this); },

  iterator(options) {
    if (options !== undefined) validateObject(options, 'options');
    return require('internal/streams/iterate').iterate(this, options);
  },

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
  get readableFlowing() { return this._readableState.flowing; },
  set readableFlowing(value) { if (this._readableState) this._readableState.flowing = value === null || value === undefined ? null : Boolean(value); },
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
    this._writableState.defaultEncoding = checkEncoding(typeof encoding === 'string' ? encoding.toLowerCase() : encoding).replace(/^utf-8$/, 'utf8');
    return this;
  },

  get writable() {
    const side = this._writableState;
    return Boolean(side) && side.writable !== false && !side.destroyed && !side.errored && !side.ending && !side.ended;
  },
  set writable(value) { if (this._writableState) this._writableState.writable = Boolean(value); },
  get writableBuffer() { return this._writableState?.getBuffer(); },
  get writableAborted() {
    const side = this._writableState;
    return side.writable !== false && Boolean(side.destroyed || side.errored) && !side.finished;
  },
  get writableNeedDrain() { return Boolean(this._writableState?.needDrain) && !this._writableState.ending && !this._writableState.destroyed; },
};

// Getters that show one field of a side: readableLength is _readableState.length. Each has a value for when there is no side.
function expose(target, name, fields) {
  for (const [suffix, [field, otherwise]] of Object.entries({ ...fields, Length: ['length'], HighWaterMark: ['highWaterMark'], ObjectMode: ['objectMode', false] })) {
    Object.defineProperty(target, name + suffix, { get() { return this[`_${name}State`]?.[field] ?? otherwise; }, configurable: true });
  }
}
expose(reading, 'readable', { Ended: ['endEmitted', false], DidRead: ['dataEmitted'], Encoding: ['encoding', null], Buffer: ['buffer'] });
expose(writing, 'writable', { Ended: ['ending', false], Finished: ['finished', false], Corked: ['corked', 0] });

function composeWith(stream, next, options) {
  const signal = require('internal/streams/operators').signalOf(options);
  const { isStream, isWritable } = require('internal/streams/kinds');
  if (isStream(next) && !isWritable(next)) throw invalidArgValue('stream', next, 'must be writable');
  const composed = require('internal/streams/compose').compose(stream, next);
  return signal ? addAbortSignal(signal, composed) : composed;
}

// The methods that give a stream, and those that give a promise, each with its length.
const OPERATORS = [{ map: 2, filter: 2, flatMap: 2, drop: 1, take: 1, compose: 2 }, { some: 1, every: 1, find: 2, forEach: 2, reduce: 3, toArray: 1 }];
OPERATORS.forEach((lengths, givesPromise) => Object.entries(lengths).forEach(([name, length]) => {
  function operator(...args) {
    if (new.target) throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
    const result = (name === 'compose' ? composeWith : require('internal/streams/operators')[name])(this, ...args);
    return givesPromise || (name === 'compose' && host.has('composeGivesDuplex')) ? result : Readable.from(result);
  }
  Object.defineProperties(operator, { name: { value: name }, length: { value: length } });
  Object.defineProperty(reading, name, { value: operator, writable: true, configurable: true });
}));

// isOver says whether the stream has done its work, and isExpected which error is no failure.
const disposal = (isOver, isExpected) => ({
  async [Symbol.asyncDispose]() {
    if (!host.has('disposalAwaits')) host.unmodelled('disposing of a stream on this release');
    const reason = this.destroyed || isOver(this) ? null : new AbortError();
    if (!this.destroyed) this.destroy(reason);
    await new Promise((resolve, reject) => {
      require('internal/streams/finished').finished(this, (error) => (error && !isExpected(error, reason) ? reject(error) : resolve(null)));
    });
  },
});

function derive(Child, Parent, ...members) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  for (const each of members) Object.defineProperties(Child.prototype, Object.getOwnPropertyDescriptors(each));
}
derive(Stream, EventEmitter, { pipe(destination, options) { return require('internal/streams/legacy').pipe(this, destination, options); } });
derive(Readable, Stream, shared, reading, Symbol.asyncDispose ? disposal((stream) => stream.readableEnded, Object.is) : {});
derive(Writable, Stream, shared, writing, Symbol.asyncDispose ? disposal((stream) => stream.writableFinished, ({ name }) => name === 'AbortError') : {},
  { pipe() { lifeOf(this).fail(errors.of('ERR_STREAM_CANNOT_PIPE')); } });
derive(Duplex, Readable, writing);

Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return Object.prototype.isPrototypeOf.call(this.prototype, object) || (this === Writable && object?._writableState instanceof WriteSide);
  },
});
Readable.from = (iterable, options) => require('internal/streams/from').from(iterable, options);
Duplex.from = (body) => require('internal/streams/compose').duplexFrom(body);
Readable.wrap = (old, options) => new Readable({
  objectMode: old.readableObjectMode ?? old.objectMode ?? true,
  ...options,
  destroy(error, callback) {
    abandon(old, error);
    callback(error);
  },
}).wrap(old);
for (const type of [Readable, Writable, Duplex]) host.complete(type, `stream.${type.name}`);
host.complete(ReadSide.prototype, 'stream.Readable.ReadableState.prototype');
host.complete(WriteSide.prototype, 'stream.Writable.WritableState.prototype');

module.exports = { Stream, Readable, Writable, Duplex, addAbortSignal, derive };
