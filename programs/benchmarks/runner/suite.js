// Runs the benchmarks that this runtime has, one after another, and prints their figures as one line of JSON.
(async function (benchmarks, busyMs) {
  const clock = typeof performance === 'object' ? performance : require('perf_hooks').performance;
  const now = () => clock.now();

  // The smallest step that the clock shows.
  let tick = Infinity;
  for (let steps = 0, before = now(); steps < 50;) {
    const time = now();
    if (time > before) [tick, steps] = [Math.min(tick, time - before), steps + 1];
    before = time;
  }

  // Keeps the loop busy with one task after another, until the returned function is called.
  function keepBusy() {
    let stopped = false;
    let post = () => setImmediate(work);
    function work() {
      for (const until = now() + busyMs; now() < until;);
      if (!stopped) post();
    }
    if (typeof setImmediate !== 'function') {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = work;
      post = () => port2.postMessage(0);
    }
    post();
    return () => { stopped = true; };
  }

  function has(api) {
    try {
      return typeof api() === 'function';
    } catch (_missing) {
      return false;
    }
  }

  const stop = busyMs > 0 ? keepBusy() : () => {};
  const figures = [];
  for (const { plan, needs, measure, chain } of benchmarks) {
    // A task of its own lets the page finish loading, and the last chain wind down.
    await new Promise((resolve) => setTimeout(resolve, 0));
    if (has(needs)) figures.push(await measure(chain, plan, { now, tick, giveUpMs: 60 * busyMs }));
  }
  stop();
  console.log(JSON.stringify(figures));
})
