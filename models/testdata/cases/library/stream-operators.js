const { Readable, Writable, Duplex, Transform, PassThrough, Stream, compose, duplexPair, finished, pipeline } = require('stream');
const events = require('events');

// Each line says how many promise jobs and ticks have passed since its scenario began.
let jobs, ticks;
const log = (...values) => console.log(`${jobs}/${ticks}`, ...values);
async function scenario(name, body) {
  jobs = ticks = 0;
  let left = 60;
  const tick = () => { if (++ticks < 30) process.nextTick(() => queueMicrotask(tick)); };
  (async () => { while (left-- > 0) { await null; jobs++; } })();
  tick();
  await (async () => body())().then((value) => log(name, value), (error) => log(name, 'failed', error.code ?? error.message));
  await new Promise(setImmediate);
}
const numbers = () => Readable.from([1, 2, 3, 4]);
const heard = (name, stream) => {
  for (const type of ['end', 'finish', 'close', 'error']) stream.on(type, () => log(name, type));
  return stream;
};
const upper = () => new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()) });
const spy = (n) => { log('saw', n); return n % 2; };

(async () => {
  await new Promise(setImmediate);
  await scenario('map', () => heard('m', numbers().map(spy)).toArray());
  await scenario('map two at once', () => numbers().map(async (n) => { await null; return spy(n); }, { concurrency: 2 }).toArray());
  await scenario('map throws', () => numbers().map((n) => { if (n === 2) throw new Error('two'); return n; }).toArray());
  await scenario('filter', () => numbers().filter(spy).toArray());
  await scenario('flatMap', () => numbers().flatMap((n) => [n, n]).take(3).toArray());
  await scenario('drop', () => numbers().drop(3).toArray());
  await scenario('take none', () => numbers().take(0).toArray());
  await scenario('some', () => numbers().some((n) => n > 1));
  await scenario('every', () => numbers().every(spy));
  await scenario('find', () => numbers().find((n) => n > 9));
  await scenario('forEach', () => numbers().forEach(spy));
  await scenario('reduce', () => numbers().reduce((a, b) => a + b));
  await scenario('reduce nothing', () => Readable.from([]).reduce((a) => a));
  await scenario('reduce aborted', () => numbers().reduce((a) => a, 0, { signal: AbortSignal.abort() }));
  await scenario('compose', async () => String(await heard('c', compose(upper(), new PassThrough())).end('a').toArray()));
  await scenario('compose a generator', () => heard('c', numbers().compose(async function* (all) { for await (const n of all) yield spy(n); })).toArray());
  await scenario('compose a consumer', () => events.once(heard('c', compose(upper(), async (all) => { for await (const text of all) log(String(text)); })).end('a'), 'close'));
  await scenario('compose destroyed', () => events.once(heard('c', compose(heard('u', upper()), heard('v', upper()))).destroy(), 'close'));
  await scenario('from a pair', async () => {
    const through = heard('t', new PassThrough());
    return String(await heard('d', Duplex.from({ readable: through, writable: through })).end('a').toArray());
  });
  await scenario('from a promise', () => heard('d', Duplex.from(Promise.resolve(7))).toArray());
  await scenario('pair', async () => {
    const [left, right] = duplexPair();
    heard('left', left).end('a', () => log('sent'));
    return String(await heard('right', right).toArray());
  });
  await scenario('old style', async () => {
    const old = Object.assign(new Stream(), { readable: true });
    finished(old, (error) => log('old finished', error));
    old.pipe(heard('sink', new Writable({ write(chunk, _, done) { log('wrote'); done(); } })));
    const wrapped = new Readable({ objectMode: true }).wrap(old);
    const piped = new Promise((resolve) => { pipeline(old, async (all) => { for await (const text of all) log(text); }, resolve); });
    old.emit('data', 'a');
    old.emit('end');
    return [await wrapped.toArray(), await piped];
  });
  await scenario('state', () => {
    const stream = new Duplex({ read() {}, write() {} }).on('custom', () => {}).on('error', () => {});
    stream.write('a');
    stream.write('b');
    stream.push('c');
    stream.push('d');
    stream.read(1);
    const { _readableState: reading, _writableState: writing } = stream.resume();
    return [stream.eventNames(), reading.buffer.length, reading.resumeScheduled, reading.readingMore, writing.bufferedRequestCount].join();
  });
})();
