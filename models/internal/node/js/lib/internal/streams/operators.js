// readable.map, filter, reduce and their like. Each await here stands for one in Node, so that the promise jobs add up.

const { AbortError, abortedBy, coded, outOfRange, validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/errors');

// What a mapper gives for a chunk that it drops, and what follows the last result.
const SKIP = Symbol('skip');
const END = Symbol('end');

function signalOf(options) {
  if (options === undefined || options === null) return undefined;
  validateObject(options, 'options');
  validateAbortSignal(options.signal ?? undefined, 'options.signal');
  return options.signal;
}

function stopIfAborted(signal) {
  if (signal?.aborted) throw new AbortError();
}

// A place where one side of a queue waits for the other.
class Gate {
  #open = null;

  wait() { return new Promise((resolve) => { this.#open = resolve; }); }

  open() {
    this.#open?.();
    this.#open = null;
  }
}

async function* mapInOrder(stream, fn, outerSignal, concurrency, capacity) {
  const context = { signal: AbortSignal.any(outerSignal ? [outerSignal] : []) };
  const [results, room, news] = [[], new Gate(), new Gate()];
  let running = 0;
  let over = false;

  const isFull = () => running >= concurrency || results.length >= capacity;
  const makeRoom = () => { if (!over && !isFull()) room.open(); };

  function enqueue(result) {
    const settled = (failed) => () => {
      over ||= failed;
      running--;
      makeRoom();
    };
    result.then(settled(false), settled(true));
    results.push(result);
  }

  function start(chunk) {
    try {
      return Promise.resolve(fn(chunk, context));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  (async () => {
    try {
      for await (const chunk of stream) {
        if (over) return;
        stopIfAborted(context.signal);
        const result = start(chunk);
        running++;
        enqueue(result);
        news.open();
        if (!over && isFull()) await room.wait();
      }
      results.push(END);
    } catch (error) {
      enqueue(Promise.reject(error));
    } finally {
      over = true;
      news.open();
    }
  })();

  try {
    for (;;) {
      while (results.length === 0) await news.wait();
      const value = await results[0];
      if (value === END) return;
      stopIfAborted(context.signal);
      if (value !== SKIP) yield value;
      results.shift();
      makeRoom();
    }
  } finally {
    over = true;
    room.open();
  }
}

function map(stream, fn, options) {
  validateFunction(fn, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const ahead = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(ahead, 'options.highWaterMark', 0);
  if (!host.has('mapCountsRunning')) host.unmodelled('readable.map and its like on this release');
  return mapInOrder(stream, fn, signal, concurrency, concurrency + ahead);
}

function filter(stream, fn, options) {
  validateFunction(fn, 'fn');
  return map(stream, async (chunk, context) => (await fn(chunk, context) ? chunk : SKIP), options);
}

async function* flatten(lists) {
  for await (const list of lists) yield* list;
}

async function* slice(stream, skipped, kept, signal) {
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (skipped-- > 0) continue;
    if (kept-- > 0) yield chunk;
    if (kept <= 0) return;
  }
}

const slicing = (bounds) => (stream, given, options) => {
  const signal = signalOf(options);
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  if (!host.has('mapCountsRunning')) host.unmodelled('readable.take and readable.drop on this release');
  return slice(stream, ...bounds(count), signal);
};

async function first(stream, fn, options, answer, otherwise) {
  for await (const chunk of filter(stream, fn, options)) return answer(chunk);
  return otherwise;
}

const some = (stream, fn, options) => first(stream, fn, options, () => true, false);

async function reduce(stream, reducer, ...rest) {
  validateFunction(reducer, 'reducer');
  const signal = signalOf(rest[1]);
  let total = rest.length > 0 ? rest[0] : END;
  if (signal?.aborted) {
    const error = abortedBy(signal);
    await require('stream/promises').finished(stream.once('error', () => {}).destroy(error));
    throw error;
  }
  const controller = new AbortController();
  signal?.addEventListener('abort', () => controller.abort(), { once: true });
  try {
    for await (const chunk of stream) {
      stopIfAborted(signal);
      total = total === END ? chunk : await reducer(total, chunk, { signal: controller.signal });
    }
    if (total === END) throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  } finally {
    controller.abort();
  }
  return total;
}

module.exports = {
  map,
  filter,
  flatMap: (stream, fn, options) => flatten(map(stream, fn, options)),
  drop: slicing((count) => [count, Infinity]),
  take: slicing((count) => [0, count]),
  some,
  find: (stream, fn, options) => first(stream, fn, options, (chunk) => chunk, undefined),
  reduce,
  signalOf,

  async every(stream, fn, options) {
    validateFunction(fn, 'fn');
    return !(await some(stream, async (...args) => !(await fn(...args)), options));
  },

  async forEach(stream, fn, options) {
    validateFunction(fn, 'fn');
    const visit = async (chunk, context) => {
      await fn(chunk, context);
      return SKIP;
    };
    // Every chunk is skipped, so the first step is the last.
    await map(stream, visit, options).next();
  },

  async toArray(stream, options) {
    const signal = signalOf(options);
    const chunks = [];
    for await (const chunk of stream) {
      if (signal?.aborted) throw abortedBy(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
};
