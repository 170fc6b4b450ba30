// Readable.from.

const { Buffer } = require('buffer');
const { combine, invalidArgType } = require('internal/errors');
const { Readable } = require('internal/streams/classes');
const { errors } = require('internal/streams/lifecycle');

async function closeIterator(iterator, error) {
  if (error !== undefined && error !== null && typeof iterator.throw === 'function') {
    const step = await iterator.throw(error);
    await step.value;
    if (step.done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

function from(iterable, options, Type = Readable) {
  if (typeof iterable === 'string' || Buffer.isBuffer(iterable)) {
    const whole = new Type({ objectMode: true, ...options, read: () => [iterable, null].forEach((chunk) => whole.push(chunk)) });
    return whole;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalidArgType('iterable', 'an instance of Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Type({ objectMode: true, highWaterMark: 1, ...options });
  const awaitsValues = !isAsync || !host.has('fromTrustsAsyncValues');
  let pumping = false;

  async function pump() {
    pumping = true;
    try {
      while (pumping) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) {
          stream.push(null);
          return;
        }
        const chunk = awaitsValues && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw errors.nullValue();
        pumping = stream.push(chunk);
      }
    } catch (error) {
      stream.destroy(error);
    }
  }

  const chains = host.has('fromKeepsDestroyOption');
  const ownDestroy = chains ? stream._destroy : Readable.prototype._destroy;
  stream._read = () => pumping || pump();
  stream._destroy = (reason, callback) => ownDestroy.call(stream, reason, (failure) => {
    const error = failure || reason;
    closeIterator(iterator, error).then(
      () => process.nextTick(callback, error),
      (late) => process.nextTick(callback, chains ? combine(error, late) : late || error),
    );
  });
  return stream;
}

module.exports = { from };
