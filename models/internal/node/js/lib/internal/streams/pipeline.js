// stream.pipeline: joins streams, iterables and functions, and tears them all down when one fails.

const { AbortError, abortedBy, badResult, coded, combine, invalidArgType, validateAbortSignal } = require('internal/errors');
const { finished } = require('internal/streams/finished');
const { canRead, isAsyncIterable, isIterable, isReadable, isStream } = require('internal/streams/kinds');
const { abandon, errors } = require('internal/streams/lifecycle');

const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

const duplexFrom = (stage) => require('internal/streams/compose').duplexFrom(stage);

async function* iterateOld(stream) {
  yield* require('internal/streams/iterate').iterate(stream);
}

// Writes an iterable's values to a stream, waiting whenever the stream is full.
async function pump(iterable, stream, end, done) {
  let failure;
  let wake = null;
  const changed = (error) => {
    failure = error || failure;
    wake?.();
  };
  const change = () => new Promise((resolve, reject) => {
    wake = () => (failure ? reject(failure) : resolve());
    if (failure) wake();
  });
  stream.on('drain', changed);
  const stopWatching = finished(stream, { readable: false }, changed);
  try {
    if (stream.writableNeedDrain) await change();
    for await (const chunk of iterable) {
      if (!stream.write(chunk)) await change();
    }
    if (end) {
      stream.end();
      await change();
    }
    done();
  } catch (error) {
    done(combine(failure, error));
  } finally {
    stopWatching();
    stream.off('drain', changed);
  }
}

class Pipeline {
  #error;
  #value;
  // Links that have not reported yet.
  #open = 0;
  #teardowns = [];
  // A last stream that can still be read is handed back without the pipeline's listeners.
  #releases = [];
  #controller = null;
  #stopped = false;
  #stopAbort;

  constructor(callback) {
    this.callback = callback;
  }

  run(stages, { signal, end: endsLast }) {
    validateAbortSignal(signal, 'options.signal');
    const abort = () => this.#settle(host.has('pipelineAbortHasCause') ? abortedBy(signal ?? {}) : new AbortError(), false);
    this.#stopAbort = signal && require('internal/awaiting').onAbort(signal, abort);
    const output = stages.reduce((input, stage, i) => {
      const place = { index: i, last: i === stages.length - 1, end: i < stages.length - 1 || endsLast !== false };
      if (typeof stage === 'function') return this.#call(stage, input, place);
      if (!isStream(stage)) return i === 0 && isIterable(stage) ? stage : duplexFrom(stage);
      if (host.has('pipelineRefusesClosed') && (stages[i + 1]?.closed || stages[i + 1]?.destroyed)) throw errors.of('ERR_STREAM_UNABLE_TO_PIPE');
      this.#watch(stage, place);
      if (i > 0) this.#connect(input, stage, place);
      return i > 0 || canRead(stage) || isIterable(stage) ? stage : duplexFrom(stage);
    }, undefined);
    if (this.#stopped || signal?.aborted) process.nextTick(abort);
    return output;
  }

  #linkDone = (error) => this.#settle(error, --this.#open === 0);
  #failed = (error) => (host.has('pipelineAwaitsEveryLink') ? this.#settle(error, false) : this.#linkDone(error));

  #settle(error, final) {
    const weak = isPremature(this.#error) || (this.#error?.name === 'AbortError' && host.has('pipelinePrefersRealErrors'));
    if (error && (!this.#error || weak)) this.#error = error;
    if (!this.#error && !final) return;
    while (this.#teardowns.length > 0) this.#teardowns.shift()();
    this.#stopAbort?.();
    this.#stopped = true;
    this.#controller?.abort();
    if (!final) return;
    if (!this.#error) this.#releases.forEach((release) => release());
    process.nextTick(this.callback, this.#error, this.#value);
  }

  // Arranges for stream to be destroyed if the pipeline stops before it has finished.
  #guard(stream, sides) {
    let over = false;
    stream.on('close', () => { over = true; });
    this.#teardowns.push(() => over || abandon(stream, this.#error || errors.destroyed('pipe')));
    return finished(stream, sides, (error) => { over = !error; });
  }

  #watch(stream, { index, last, end }) {
    const onError = (error) => error && error.name !== 'AbortError' && !isPremature(error) && this.#failed(error);
    const unguard = end && this.#guard(stream, { readable: !last, writable: index > 0 });
    stream.on('error', onError);
    if (last && isReadable(stream)) this.#releases.push(() => unguard && unguard(), () => stream.removeListener('error', onError));
  }

  #pump(iterable, stream, end) {
    this.#open++;
    pump(iterable, stream, end, this.#linkDone);
  }

  #connect(input, stream, { last, end }) {
    if (!canRead(input)) {
      if (!isIterable(input)) throw invalidArgType('val', 'an instance of Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream', input);
      this.#pump(input, stream, end);
      return;
    }
    const source = input._readableState ?? {};
    let ended = false;
    const endStream = () => {
      ended = true;
      stream.end();
    };
    this.#open += 2;
    stream.on('close', () => ended || this.#failed(errors.of('ERR_STREAM_PREMATURE_CLOSE')));
    input.pipe(stream, { end: false });
    if (!end) this.#linkDone();
    else if (source.endEmitted && !source.errored) process.nextTick(endStream);
    else input.once('end', endStream);
    finished(input, { readable: true, writable: false }, (error) => {
      // A source that closed with all its data pushed may still deliver it.
      if (isPremature(error) && source.ended && !source.errored && !source.errorEmitted) input.once('end', this.#linkDone).once('error', this.#linkDone);
      else this.#linkDone(error);
    });
    const release = finished(stream, { readable: false, writable: true }, this.#linkDone);
    if (last && isReadable(stream)) this.#releases.push(release);
  }

  #call(fn, input, { index, last, end }) {
    const { signal } = (this.#controller ??= new (require('internal/abort').AbortController)());
    if (index > 0 && !isIterable(input) && !canRead(input)) throw invalidArgType('val', 'an instance of Readable, Iterable, or AsyncIterable', input);
    const result = index === 0 ? fn({ signal }) : fn(isIterable(input) ? input : iterateOld(input), { signal });
    if (index === 0 && !isIterable(result)) throw badResult('Iterable, AsyncIterable or Stream', 'source', result);
    if (index > 0 && !last && !isAsyncIterable(result)) throw badResult('AsyncIterable', `transform[${index - 1}]`, result);
    return last ? this.#collect(result, end) : result;
  }

  // The result of a last function becomes a stream, which pipeline returns.
  #collect(result, end) {
    const sink = new (require('internal/streams/transform').PassThrough)({ objectMode: true });
    if (typeof result?.then === 'function') {
      this.#open++;
      result.then((value) => {
        this.#value = value;
        if (value !== undefined && value !== null) sink.write(value);
        if (end) sink.end();
        process.nextTick(this.#linkDone);
      }, (error) => {
        sink.destroy(error);
        process.nextTick(this.#linkDone, error);
      });
    } else if (isAsyncIterable(result)) {
      this.#pump(result, sink, end);
    } else {
      throw badResult('AsyncIterable or Promise', 'destination', result);
    }
    this.#releases.push(this.#guard(sink, { readable: false, writable: true }));
    return sink;
  }
}

// callback runs at most once.
function pipeline(args, callback, options = {}) {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  let called = false;
  return new Pipeline((error, value) => {
    if (called) return;
    called = true;
    callback(error, value);
  }).run(stages, options);
}

module.exports = { pipeline };
