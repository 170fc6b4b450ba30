async function probe(name) {
  let passed = false;
  scheduler.postTask(() => { passed = true; });
  await scheduler.yield();
  console.log(name, passed ? 'is background' : 'is normal');
}
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const inBackground = (start) => new Promise((done) => {
  scheduler.postTask(() => { start((name) => probe(name).then(done)); }, { priority: 'background' });
});
(async () => {
  await inBackground((go) => sleep(1).then(() => go('then')));
  await inBackground((go) => sleep(1).finally(() => go('finally')));
  await inBackground((go) => queueMicrotask(() => go('microtask')));
  await inBackground((go) => setTimeout(() => go('timer')));
  await inBackground((go) => requestAnimationFrame(() => go('frame')));
  await inBackground(async (go) => { await { then: (resolve) => setTimeout(resolve) }; go('after a thenable'); });
  await inBackground(async (go) => { await scheduler.postTask(() => {}, { priority: 'user-blocking' }); go('after a task'); });
  await inBackground((go) => scheduler.postTask(() => { go('nested task'); }));
  await inBackground(async (go) => { for await (const _ of [sleep(1)]) go('for await'); });
  await inBackground((go) => (async function* () { await sleep(1); go('generator'); })().next());
  await inBackground((go) => {
    new MutationObserver(() => go('observer')).observe(document.body, { attributes: true });
    document.body.id = 'a';
  });
  await inBackground((go) => { addEventListener('ping', () => go('listener')); dispatchEvent(new Event('ping')); });
  await inBackground((go) => { onmessage = () => go('message'); postMessage(0); });
  await inBackground((go) => { const c = new MessageChannel(); c.port1.onmessage = () => go('port'); c.port2.postMessage(0); });
  await inBackground((go) => { onerror = () => { go('onerror'); return true; }; queueMicrotask(() => { throw 1; }); });
  await new Promise((open) => scheduler.postTask(() => open(), { priority: 'background' })).then(() => probe('released handler'));
  await scheduler.postTask(() => {}, { priority: 'background' }).then(() => probe('result handler'));
  await new Promise((done) => requestIdleCallback(() => probe('idle').then(done)));
  await new Promise((done) => requestIdleCallback(async () => { await sleep(1); probe('idle, later').then(done); }));
})();
