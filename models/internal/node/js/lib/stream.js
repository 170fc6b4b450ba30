const { invalidArgType, validateAbortSignal, validateFunction, validateInteger } = require('internal/errors');
const { Stream, Readable, Writable, Duplex, addAbortSignal } = require('internal/streams/classes');
const { isDestroyed, isDisturbed, isErrored, isReadable, isStream, isWritable } = require('internal/streams/kinds');
const { abandon } = require('internal/streams/lifecycle');
const { defaultMarks } = require('internal/streams/side');
const { Transform, PassThrough } = require('internal/streams/transform');
const promises = require('stream/promises');

const finished = (...args) => require('internal/streams/finished').finished(...args);

function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return require('internal/streams/pipeline').pipeline(stages, callback);
}

const promisified = Symbol.for('nodejs.util.promisify.custom');
finished[promisified] = promises.finished;
pipeline[promisified] = promises.pipeline;

module.exports = Object.assign(Stream, {
  Stream, Readable, Writable, Duplex, Transform, PassThrough, finished, pipeline, promises,
  isDestroyed, isDisturbed, isErrored, isReadable, isWritable,
  destroy: abandon,
  compose: (...stages) => require('internal/streams/compose').compose(...stages),
  duplexPair: (options) => require('internal/streams/pair')(options),
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],

  addAbortSignal(signal, stream) {
    if (signal === undefined) throw invalidArgType('signal', 'an instance of AbortSignal', signal);
    validateAbortSignal(signal, 'signal');
    if (!isStream(stream)) throw invalidArgType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
    return addAbortSignal(signal, stream);
  },

  setDefaultHighWaterMark(objectMode, value) {
    validateInteger(value, 'value', 0);
    defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
  },
});
