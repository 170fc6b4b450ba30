exports.finished = (stream, options) => new Promise((resolve, reject) => {
  const stop = require('internal/streams/finished').finished(stream, options, (error) => {
    if (options?.cleanup) stop();
    if (error) reject(error);
    else resolve();
  });
});

exports.pipeline = (...stages) => new Promise((resolve, reject) => {
  const { pipeline, isStream, isIterable } = require('internal/streams/pipeline');
  const last = stages.at(-1);
  const options = typeof last === 'object' && last !== null && !isStream(last) && !isIterable(last) ? stages.pop() : {};
  pipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
});
