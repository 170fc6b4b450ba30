// Reading a stream with for await.

const { combine } = require('internal/errors');
const { finished } = require('internal/streams/finished');
const { abandon } = require('internal/streams/lifecycle');

// One consumer's hold on a stream.
class Reader {
  // undefined while the stream is open, then null or the error that ended it.
  outcome = undefined;
  #wake = null;
  #onReadable = () => this.#wake?.();
  #stopWatching;

  constructor(stream, options) {
    this.stream = stream;
    this.keepsStream = options?.destroyOnReturn === false;
    stream.on('readable', this.#onReadable);
    this.#stopWatching = finished(stream, { writable: false }, (error) => {
      this.outcome = error ? combine(this.outcome, error) : null;
      this.#wake?.();
    });
  }

  read() { return this.stream.destroyed ? null : this.stream.read(); }
  change() { return new Promise((resolve) => { this.#wake = resolve; }); }

  fail(error) {
    this.outcome = combine(this.outcome, error);
    return this.outcome;
  }

  get #sparesWriteSide() {
    const { allowHalfOpen, writable, writableEnded } = this.stream;
    return this.outcome === null && allowHalfOpen === true && writable === true && !writableEnded
      && host.has('iterationSparesHalfOpen') && !host.has('iterationDestroysAgain');
  }

  release() {
    if ((this.outcome || !this.keepsStream) && (this.outcome === undefined || this.stream._readableState.autoDestroy) && !this.#sparesWriteSide) {
      abandon(this.stream, null);
    } else {
      this.stream.off('readable', this.#onReadable);
      this.#stopWatching();
    }
  }
}

async function* generate(stream, options) {
  const reader = new Reader(stream, options);
  try {
    for (;;) {
      const chunk = reader.read();
      if (chunk !== null) yield chunk;
      else if (reader.outcome) throw reader.outcome;
      else if (reader.outcome === null) return;
      else await reader.change();
    }
  } catch (error) {
    throw reader.fail(error);
  } finally {
    reader.release();
  }
}

// The same steps without a generator's extra jobs.
function directIterator(stream, options) {
  const requests = [];
  let reader = null;
  let closed = false;

  function close() {
    if (!closed) reader?.release();
    closed = true;
  }

  // Each action settles its request and returns true, or returns false to be tried again after a change.
  const actions = {
    next({ resolve, reject }) {
      const chunk = closed ? null : (reader ??= new Reader(stream, options)).read();
      if (typeof chunk?.then === 'function') host.unmodelled('iterating over a stream of promises');
      if (chunk === null && !closed && reader.outcome === undefined) return false;
      const error = chunk === null && !closed && reader.outcome;
      if (chunk === null) close();
      if (error) reject(error);
      else resolve({ done: chunk === null, value: chunk === null ? undefined : chunk });
      return true;
    },
    return({ resolve, value }) {
      close();
      resolve({ done: true, value });
      return true;
    },
    throw({ reject, value }) {
      const error = reader && !closed ? reader.fail(value) : value;
      close();
      reject(error);
      return true;
    },
  };

  function serve() {
    while (requests.length > 0 && requests[0].action(requests[0])) requests.shift();
    if (requests.length > 0) reader.change().then(serve);
  }

  const method = (action) => (value) => new Promise((resolve, reject) => {
    if (requests.push({ action, value, resolve, reject }) === 1) serve();
  });
  return { next: method(actions.next), return: method(actions.return), throw: method(actions.throw), [Symbol.asyncIterator]() { return this; } };
}

function iterate(given, options) {
  const stream = typeof given.read === 'function' ? given : require('stream').Readable.wrap(given, { objectMode: true });
  return Object.assign((host.has('directStreamIterator') ? directIterator : generate)(stream, options), { stream });
}

module.exports = { iterate };
