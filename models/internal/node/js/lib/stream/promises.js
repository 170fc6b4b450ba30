const { validateBoolean } = require('internal/errors');
const { isIterable, isStream } = require('internal/streams/kinds');

exports.finished = (stream, options) => {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = require('internal/streams/finished').finished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
};

exports.pipeline = (...stages) => new Promise((resolve, reject) => {
  const { pipeline } = require('internal/streams/pipeline');
  const last = stages.at(-1);
  const options = typeof last === 'object' && last !== null && !isStream(last) && !isIterable(last) ? stages.pop() : {};
  pipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
});
