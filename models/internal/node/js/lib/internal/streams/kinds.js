// What a stream is and can still do. Node goes by shape, so these serve for old-style streams and those of packages too.

const isFunction = (value) => typeof value === 'function';
const stateOf = (stream) => stream._writableState || stream._readableState;

const isStream = (value) => Boolean(value && (stateOf(value) || (isFunction(value.on) && (isFunction(value.write) || isFunction(value.pipe)))));
const isAsyncIterable = (value) => isFunction(value?.[Symbol.asyncIterator]);
const isIterable = (value) => isAsyncIterable(value) || isFunction(value?.[Symbol.iterator]);

// These two say which sides a stream was made with. A Writable has a pipe method too, which only fails.
const canRead = (stream) => isFunction(stream?.pipe) && isFunction(stream.on)
  && (!stream._writableState || (Boolean(stream._readableState) && stream._readableState.readable !== false));
const canWrite = (stream) => isFunction(stream?.write) && isFunction(stream.on) && (!stream._readableState || stream._writableState?.writable !== false);
const isDuplex = (stream) => isFunction(stream?.pipe) && isFunction(stream.on) && isFunction(stream.write) && Boolean(stream._readableState);

// Old-style streams that were given up on, and have no flag of their own to say so.
const abandoned = new WeakSet();
const isDestroyed = (stream) => (isStream(stream) ? Boolean(stream.destroyed || abandoned.has(stream) || stateOf(stream)?.destroyed) : null);

// These two give null for what does not say.
function isReadable(stream) {
  if (typeof stream?.readable !== 'boolean') return null;
  const side = stream._readableState;
  return !isDestroyed(stream) && canRead(stream) && stream.readable && !(side?.endEmitted && !side.errored);
}

function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return null;
  const side = stream._writableState;
  return !isDestroyed(stream) && canWrite(stream) && stream.writable && stream.writableEnded !== true && !(side?.ended && !side.errored);
}

const isDisturbed = (stream) => Boolean(stream && (stream.readableDidRead || stream.readableAborted));
const isErrored = (stream) => Boolean(stream?._readableState?.errorEmitted ?? stream?._writableState?.errorEmitted);
// An http.ClientRequest.
const isRequest = (stream) => Boolean(stream?.setHeader) && isFunction(stream.abort);

module.exports = {
  abandoned, canRead, canWrite, isAsyncIterable, isDestroyed, isDisturbed, isDuplex, isErrored, isIterable, isReadable, isRequest, isStream, isWritable, stateOf,
};
