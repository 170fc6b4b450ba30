const { validateFunction, validateInteger } = require('internal/errors');
const { Stream, Readable, Writable, Duplex, addAbortSignal } = require('internal/streams/classes');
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
  Stream, Readable, Writable, Duplex, Transform, PassThrough, addAbortSignal, finished, pipeline, promises,
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],

  setDefaultHighWaterMark(objectMode, value) {
    validateInteger(value, 'value', 0);
    defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
  },
});
