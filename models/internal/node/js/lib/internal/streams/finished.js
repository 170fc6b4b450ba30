// stream.finished: one callback for the end, the failure or the early close of a stream.

const { abortedBy, invalidArgType, validateAbortSignal, validateFunction, validateObject } = require('internal/errors');
const { canRead, canWrite, isReadable, isRequest, isStream, isWritable, stateOf } = require('internal/streams/kinds');
const { errors } = require('internal/streams/lifecycle');

// These count a side that has nothing left to do but emit its last event.
const drained = (side) => side.ended === true && side.length === 0;
const allRead = (stream, side = stream._readableState) => canRead(stream) && Boolean(side) && !side.errored && (side.endEmitted || drained(side));
const allWritten = (stream, side = stream._writableState) => canWrite(stream)
  && (stream.writableFinished === true || (Boolean(side) && !side.errored && (side.finished || drained(side))));

// Of the streams that have no state, only an http.ServerResponse is sure to emit 'close'.
const willClose = (stream, state = stateOf(stream)) => (state ? Boolean(state.autoDestroy && state.emitClose) && state.closed === false : typeof stream._sent100 === 'boolean');
const isClosed = (stream) => (typeof stream.closed === 'boolean' ? stream.closed : Boolean(stateOf(stream)?.closed));

// Returns the function that stops watching.
function finished(stream, ...args) {
  const options = args.length > 1 ? args[0] ?? {} : {};
  validateObject(options, 'options');
  let callback = args[args.length > 1 ? 1 : 0];
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  if (!isStream(stream)) throw invalidArgType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  const [readable, writable, signal] = [options.readable ?? canRead(stream), options.writable ?? canWrite(stream), options.signal];
  const undo = [];
  let stopAbort = null;
  let awaitsClose = willClose(stream) && readable === canRead(stream) && writable === canWrite(stream);
  let read = allRead(stream);
  let written = allWritten(stream);

  function report(...result) {
    const pending = callback;
    callback = null;
    if (pending) stopAbort?.();
    pending?.apply(stream, result);
  }

  function listen(type, listener, emitter = stream) {
    emitter.on(type, listener);
    undo.push(() => emitter.removeListener(type, listener));
  }

  function stop() {
    callback = null;
    undo.forEach((remove) => remove());
  }

  function sideDone(otherWanted, otherOpen, otherDone) {
    awaitsClose &&= !stream.destroyed;
    if (awaitsClose && (otherWanted || !otherOpen)) return;
    if (!otherWanted || otherDone) report();
  }

  function onFinish() {
    written = true;
    sideDone(readable, stream.readable, read);
  }

  function failure() {
    const error = stream._writableState?.errored || stream._readableState?.errored;
    return error && error !== true ? [error] : [];
  }

  function closeResult() {
    const pauses = typeof stream.pause === 'function' && typeof stream.resume === 'function';
    const cutShort = (readable && !read && canRead(stream) && pauses && !allRead(stream)) || (writable && !written && !allWritten(stream));
    return cutShort && failure().length === 0 ? [errors.of('ERR_STREAM_PREMATURE_CLOSE')] : failure();
  }

  // For a stream that will emit nothing more, the function that gives its result.
  function alreadyOver() {
    if (isClosed(stream)) return closeResult;
    if (stream._writableState?.errorEmitted || stream._readableState?.errorEmitted) return !awaitsClose && failure;
    const acknowledged = !stream._writableState?.pendingcb || !host.has('finishedAwaitsWrites');
    const writeOver = !readable && (!awaitsClose || isReadable(stream)) && (written || isWritable(stream) === false) && acknowledged;
    const readOver = !writable && (!awaitsClose || isWritable(stream)) && (read || isReadable(stream) === false);
    return (writeOver || readOver || Boolean(stream._readableState && stream.req && stream.aborted)) && failure;
  }

  const over = alreadyOver();
  if (host.has('finishedDecidesAtOnce') && (over || signal?.aborted)) {
    if (over && options.error !== false) listen('error', () => {});
    process.nextTick(report, ...(over ? over() : [abortedBy(signal)]));
    return stop;
  }
  const onClose = () => report(...closeResult());
  if (isRequest(stream)) {
    listen('complete', onFinish);
    if (!awaitsClose) listen('abort', onClose);
    if (stream.req) listen('finish', onFinish, stream.req);
    else listen('request', () => listen('finish', onFinish, stream.req));
  } else if (writable && !stream._writableState) {
    for (const type of ['end', 'close']) listen(type, () => { if (!stream.writable) onFinish(); });
  }
  if (!awaitsClose && typeof stream.aborted === 'boolean') listen('aborted', onClose);
  listen('end', () => {
    read = true;
    sideDone(writable, stream.writable, written);
  });
  listen('finish', onFinish);
  if (options.error !== false) listen('error', (error) => report(error));
  listen('close', onClose);
  if (over) process.nextTick(() => report(...over()));

  function abort() {
    undo.forEach((remove) => remove());
    report(abortedBy(signal));
  }
  if (signal && !isClosed(stream)) {
    if (signal.aborted) process.nextTick(abort);
    else stopAbort = require('internal/awaiting').onAbort(signal, abort);
  }
  return stop;
}

module.exports = { finished };
