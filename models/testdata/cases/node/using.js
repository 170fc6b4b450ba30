const log = (...values) => console.log(jobs, ...values);
let jobs = 0;
const resource = (name, fails) => ({ [Symbol.dispose]() { log('dispose', name); if (fails) throw new Error(name); } });
const slow = (name, fails) => ({ async [Symbol.asyncDispose]() { log('dispose later', name); if (fails) throw new Error(name); } });
const attempt = (body) => { try { body(); } catch (e) { log(e.name, e.message, e.error?.message, e.suppressed?.message); } };

attempt(() => {
  using a = resource('a'), none = null, b = resource('b')
  log('body');
});
attempt(() => { using a = resource('a', true); throw new Error('body'); });
attempt(() => { using a = {}; });
attempt(() => { using a = 1; });
for (using each of [resource('x'), resource('y')]) log('round');
outer: for (using once = resource('loop'); ;) { for (;;) break outer; }
function hoists() {
  'use strict';
  using a = resource('hoists');
  return inner();
  function inner() { return this === undefined; }
}
log(hoists(), String(hoists).length);
function* generate() { using a = resource('generator'); yield 1; }
for (const _ of generate()) break;
{ let using = 1; using
  += 1; log(using); }

(async () => { while (jobs < 80) { await null; jobs++; } })();
(async () => {
  { await using a = slow('a'); log('body'); }
  { await using a = null, b = undefined; log('nothing'); }
  { await using a = resource('sync'); log('after nothing'); }
  { using a = resource('first'); await using b = null; log('mixed'); }
  { await using a = null; await using b = slow('b'); using c = resource('c'); log('mixed again'); }
  { if (jobs < 0) { await using a = null; } log('no wait'); }
  skip: { if (jobs >= 0) break skip; await using a = null; }
  log('never declared');
  try { await using a = slow('a', true), b = resource('b', true); } catch (e) { log(e.name, e.error.message, e.suppressed.message); }
  try { await using a = resource('alone', true); } catch (e) { log(e.message); }
  try { await using a = {}; } catch (e) { log(e.name, e.message); }
  for (await using each of [slow('x')]) log('round');
  for await (await using each of [slow('y')]) log('round');
  async function* generateLater() { await using a = slow('generator'); yield 1; }
  for await (const _ of generateLater()) log('yielded');
  log(await (async () => { await using a = slow('returns'); return 'value'; })());
})();
using last = resource('file');
