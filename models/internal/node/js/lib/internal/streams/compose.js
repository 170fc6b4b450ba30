// Duplex.from and stream.compose: one duplex stream in front of other streams, iterables and functions.

const { AbortError, abortedBy, badResult, coded, invalidArgType, invalidArgValue } = require('internal/errors');
const { Duplex, Readable } = require('internal/streams/classes');
const { finished } = require('internal/streams/finished');
const { from } = require('internal/streams/from');
const { canRead, canWrite, isDuplex, isIterable, isReadable, isStream, isWritable } = require('internal/streams/kinds');
const { abandon } = require('internal/streams/lifecycle');

if (!host.has('composeDestroysTailFirst')) host.unmodelled('Duplex.from and stream.compose on this release');

class Duplexify extends Duplex {}

// A duplex stream whose writes go to one stream and whose reads come from another.
class Front {
  // The callbacks that wait for something behind the front: drain, finish, readable and close.
  waiting = {};

  constructor(Type, sink, source) {
    this.writable = Boolean(isWritable(sink));
    this.readable = Boolean(isReadable(source));
    const modes = { writableObjectMode: Boolean(sink?.writableObjectMode), readableObjectMode: Boolean(source?.readableObjectMode) };
    this.stream = new Type({ ...modes, writable: this.writable, readable: this.readable });
  }

  release(reason, ...args) {
    const callback = this.waiting[reason];
    this.waiting[reason] = undefined;
    callback?.(...args);
    return Boolean(callback);
  }

  writeTo(sink) {
    this.stream._write = (chunk, encoding, callback) => {
      if (sink.write(chunk, encoding)) callback();
      else this.waiting.drain = callback;
    };
    this.stream._final = (callback) => {
      sink.end();
      this.waiting.finish = callback;
    };
    sink.on('drain', () => { this.release('drain'); });
  }

  pullFrom(source) {
    const pull = () => {
      let chunk;
      do chunk = source.read(); while (chunk !== null && this.stream.push(chunk));
      if (chunk === null) this.waiting.readable = pull;
    };
    source.on('readable', () => { this.release('readable'); });
    source.on('end', () => { this.stream.push(null); });
    this.stream._read = pull;
  }

  flowFrom(source) {
    this.stream._read = () => { source.resume(); };
    source.on('data', (chunk) => { if (!this.stream.push(chunk)) source.pause(); });
    source.on('end', () => { this.stream.push(null); });
  }

  // Once what lies behind has ended, destroying the front has nothing to wait for.
  ended(error) {
    this.over = true;
    if (this.release('close', error)) return true;
    if (error) this.stream.destroy(error);
    return Boolean(error);
  }

  // tearDown gets the error, and a function that decides whether to wait and says so.
  onDestroy(tearDown) {
    this.stream._destroy = (given, callback) => {
      const error = given || (this.over ? given : new AbortError());
      this.waiting = {};
      tearDown(error, () => {
        const waits = !this.over;
        if (waits) this.waiting.close = callback;
        else callback(error);
        return waits;
      });
    };
  }
}

function fromPair(given, sink) {
  const source = given && typeof given.read !== 'function' ? Readable.wrap(given) : given;
  const front = new Front(Duplexify, sink, source);
  const watch = (stream, victim) => finished(stream, (error) => {
    if (error) abandon(victim, error);
    front.ended(error);
  });
  if (front.writable) {
    watch(sink, source);
    front.writeTo(sink);
    sink.on('finish', () => { front.release('finish'); });
  }
  if (front.readable) {
    watch(source, host.has('composeFlows') ? sink : source);
    front.pullFrom(source);
  }
  front.onDestroy((error, waits) => { if (waits()) [sink, source].forEach((stream) => abandon(stream, error)); });
  return front.stream;
}

// Calls fn with an async iterable of all that is written. Gives its result, and the stream options that feed it.
function feed(fn) {
  const controller = new AbortController();
  let deliver;
  const expect = () => new Promise((resolve) => { deliver = resolve; });
  let next = expect();

  async function* written() {
    for (;;) {
      const { chunk, done, callback } = await next;
      process.nextTick(callback);
      if (done) return;
      if (controller.signal.aborted) throw abortedBy(controller.signal);
      next = expect();
      yield chunk;
    }
  }

  const result = fn(written(), { signal: controller.signal });
  return [result, {
    objectMode: true,
    write: (chunk, encoding, callback) => deliver({ chunk, callback }),
    final: (callback) => deliver({ done: true, callback }),
    destroy(error, callback) {
      controller.abort(host.has('duplexesShareDestroy') ? error : undefined);
      if (host.has('duplexesShareDestroy')) deliver({ done: true, callback() {} });
      callback(error);
    },
  }];
}

function fromFunction(fn) {
  const [result, options] = feed(fn);
  if (isDuplex(result)) return result;
  if (isIterable(result)) return from(result, options, Duplexify);
  if (typeof result?.then !== 'function') throw badResult('Iterable, AsyncIterable or AsyncFunction', 'body', result);
  let ending = false;
  const consumed = result.then((value) => {
    if (value !== undefined && value !== null) throw badResult('nully', 'body', value);
    if (host.has('duplexFromEndsEarly') && !ending) abandon(stream);
  }, (error) => abandon(stream, error));
  const stream = new Duplexify({
    ...options,
    readable: false,
    final(callback) {
      ending = true;
      options.final(() => consumed.then(() => process.nextTick(callback, null), (error) => process.nextTick(callback, error)));
    },
  });
  return stream;
}

function fromPromise(promise) {
  promise.then((value) => {
    if (value !== undefined && value !== null) stream.push(value);
    stream.push(null);
  }, (error) => abandon(stream, error));
  const stream = new Duplexify({ objectMode: true, writable: false, read() {} });
  return stream;
}

function duplexFrom(body) {
  if (isDuplex(body)) return body;
  if (isStream(body)) return canRead(body) ? fromPair(body) : fromPair(undefined, canWrite(body) ? body : undefined);
  if (typeof body === 'function') return fromFunction(body);
  if (isIterable(body)) return from(body, { objectMode: true, writable: false }, Duplexify);
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') {
    const side = (given, fits) => (given ? (fits(given) ? given : duplexFrom(given)) : undefined);
    return fromPair(side(body.readable, canRead), side(body.writable, canWrite));
  }
  if (typeof body?.then === 'function') return fromPromise(body);
  const expected = 'of type function or an instance of Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise or { readable, writable } pair';
  throw invalidArgType('body', expected, body);
}

function compose(...given) {
  if (given.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  if (given.length === 1) return duplexFrom(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, i) => (typeof stage === 'function' && (i === 0 || i === last) ? duplexFrom(stage) : stage));
  stages.forEach((stage, i) => {
    const unfit = (i < last && !isReadable(stage) && 'readable') || (i > 0 && !isWritable(stage) && 'writable');
    if (unfit && isStream(stage)) throw invalidArgValue(`streams[${i}]`, given[i], `must be ${unfit}`);
  });
  const tail = require('internal/streams/pipeline').pipeline([stages], (error) => {
    if (!front.ended(error) && !front.readable && !front.writable) front.stream.destroy();
  });
  const front = new Front(Duplex, stages[0], tail);
  if (front.writable) {
    front.writeTo(stages[0]);
    finished(tail, () => { front.release('finish'); });
  }
  if (front.readable) front[host.has('composeFlows') ? 'flowFrom' : 'pullFrom'](tail);
  front.onDestroy((error, waits) => {
    abandon(tail, error);
    waits();
  });
  return front.stream;
}

module.exports = { compose, duplexFrom };
