// stream.finished: one callback for the end, the failure or the early close of a stream.

const { abortedBy, invalidArgType, validateAbortSignal, validateFunction } = require('internal/errors');
const { errors, lifeOf } = require('internal/streams/lifecycle');

const canRead = (stream) => Boolean(stream?._readableState) && (!stream._writableState || stream._readableState.readable !== false);
const canWrite = (stream) => Boolean(stream._writableState) && (!stream._readableState || stream._writableState.writable !== false);

// These count a side that has nothing left to do but emit its last event.
const allRead = (stream, side = stream._readableState) => canRead(stream) && !side.errored && (side.endEmitted || (side.ended && side.length === 0));
const allWritten = (stream, side = stream._writableState) => canWrite(stream) && (side.finished || (!side.errored && side.ended && side.length === 0));

function requireLife(stream) {
  if (lifeOf(stream)) return lifeOf(stream);
  if (typeof stream?.on === 'function' && (stream.write || stream.pipe)) host.unmodelled('waiting for a legacy stream to finish');
  throw invalidArgType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
}

// Returns the function that stops watching.
function finished(stream, ...args) {
  const options = (args.length > 1 && args[0]) || {};
  let callback = args[args.length > 1 ? 1 : 0];
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  const life = requireLife(stream);
  const { readable = canRead(stream), writable = canWrite(stream), signal } = options;
  const undo = [];
  let stopAbort = null;
  let awaitsClose = life.autoDestroy && life.emitClose && !life.closed && readable === canRead(stream) && writable === canWrite(stream);
  let read = allRead(stream);
  let written = allWritten(stream);

  function report(...result) {
    const pending = callback;
    callback = null;
    if (pending) stopAbort?.();
    pending?.apply(stream, result);
  }

  function listen(type, listener) {
    stream.on(type, listener);
    undo.push(() => stream.removeListener(type, listener));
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

  const failure = () => (life.errored ? [life.errored] : []);

  function closeResult() {
    const cutShort = (readable && !read && canRead(stream) && !allRead(stream)) || (writable && !written && !allWritten(stream));
    return cutShort && !life.errored ? [errors.of('ERR_STREAM_PREMATURE_CLOSE')] : failure();
  }

  // For a stream that will emit nothing more, the function that gives its result.
  function alreadyOver() {
    if (life.closed) return closeResult;
    if (life.errorEmitted) return !awaitsClose && failure;
    const acknowledged = !stream._writableState?.pendingcb || !host.has('finishedAwaitsWrites');
    const writeOver = !readable && (!awaitsClose || stream.readable) && (written || stream.writable === false) && acknowledged;
    const readOver = !writable && (!awaitsClose || stream.writable) && (read || stream.readable === false);
    return (writeOver || readOver) && failure;
  }

  const over = alreadyOver();
  if (host.has('finishedDecidesAtOnce') && (over || signal?.aborted)) {
    if (over && options.error !== false) listen('error', () => {});
    process.nextTick(report, ...(over ? over() : [abortedBy(signal)]));
    return stop;
  }
  listen('end', () => {
    read = true;
    sideDone(writable, stream.writable, written);
  });
  listen('finish', () => {
    written = true;
    sideDone(readable, stream.readable, read);
  });
  if (options.error !== false) listen('error', (error) => report(error));
  listen('close', () => report(...closeResult()));
  if (over) process.nextTick(() => report(...over()));

  function abort() {
    undo.forEach((remove) => remove());
    report(abortedBy(signal));
  }
  if (signal && !life.closed) {
    if (signal.aborted) process.nextTick(abort);
    else stopAbort = require('internal/awaiting').onAbort(signal, abort);
  }
  return stop;
}

module.exports = { finished, canRead };
