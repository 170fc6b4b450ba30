// Times one chain, and resolves with its waits. Each benchmark gets its own copy of this
// function, so that the engine compiles its calls as it would those of a loop written by hand.
(function (chain, plan, { now, tick, giveUpMs }) {
  const mostSamples = 20000;
  const samplesKept = 200;
  // A batch of hops lasts long enough that neither the clock's tick nor the cost of reading it matters.
  const batchMs = Math.max(20 * tick, 0.01);
  const waits = new Float64Array(mostSamples);
  let warm = plan.warmHops === 0;
  let batch = 1;
  let left = 1;
  let hops = 0;
  let samples = 0;
  let began;
  let last;
  let finish;

  function more() {
    return --left > 0 || endBatch();
  }

  function endBatch() {
    const time = now();
    if (finish === null) return false;
    hops += batch;
    if (!warm) {
      if (plan.ms > 0 && time - last < batchMs) batch += 1 + (batch >> 3);
      else if (time - last > 4 * batchMs) batch -= batch >> 3;
      if (hops >= plan.warmHops && time - began >= plan.warmMs) [warm, hops, began] = [true, 0, time];
    } else {
      waits[samples++] = (time - last) / batch;
      if (samples === mostSamples || (hops >= plan.hops && time - began >= plan.ms)) return end(time);
    }
    left = batch;
    last = time;
    return true;
  }

  function end(time) {
    const sorted = waits.slice(0, samples).sort();
    const length = Math.min(samples, samplesKept);
    const quantiles = Array.from({ length }, (_, i) => sorted[Math.floor(((i + 0.5) * samples) / length)]);
    finish({ name: plan.name, samples, batch, hops, ms: time - began, waits: quantiles });
    finish = null;
    left = 0;
    return false;
  }

  return new Promise((resolve) => {
    finish = resolve;
    began = last = now();
    // A loop that is never free may never call back at all.
    if (giveUpMs > 0) setTimeout(() => !warm && hops === 0 && end(now()), giveUpMs);
    chain(more, { delay: plan.delay, now, leaveOut: (ms) => { last += ms; } });
  });
})
