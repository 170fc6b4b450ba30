const sleep = (ms, v) => new Promise((r) => setTimeout(r, ms, v));
async function pool(limit, items, fn) {
  const running = new Set(), all = [];
  for (const item of items) {
    const p = fn(item).finally(() => running.delete(p));
    all.push(p); running.add(p);
    if (running.size >= limit) await Promise.race(running);
  }
  return Promise.all(all);
}
pool(2, [60, 20, 25, 40], async (t) => { console.log('start', t); await sleep(t); console.log('end', t); return { t }; }).then(console.table);
