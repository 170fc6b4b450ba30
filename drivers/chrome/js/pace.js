// Changes when things happen, by spinning and by choosing when the program starts. It never
// touches what runs. Default trials have no pace.
(function ({ now, plan, randomStalls }) {
  const { pace } = plan;
  if (!pace) return { before() {}, after() {}, gate() {} };

  const [SCRIPT, TIMER] = [0, 1];
  const PRINT = 3;
  const defer = queueMicrotask.bind(window);
  const requestFrame = requestAnimationFrame.bind(window);
  const cancelFrame = cancelAnimationFrame.bind(window);
  const frames = { seen: 0, last: 0, request: 0 };
  const gateLimitMs = 2000;
  // Long enough to carry a task past the start of a frame.
  const longestStallMs = 10;
  const period = 1000 / 60;
  const { timeOrigin } = performance;
  let gateScript;

  function spinUntil(time) {
    while (now() < time);
  }

  function watchFrames() {
    frames.request = requestFrame((time) => {
      frames.seen++;
      frames.last = time;
      watchFrames();
    });
  }

  // Holds the parser with one tiny script after another, as a slow network would, until frames
  // are regular and one has just run. The longer that takes, the less it asks.
  function gate() {
    document.currentScript.remove();
    // Scripts in the head run before any frame can.
    if (!document.body) return;
    if (!gateScript) {
      gateScript = new Blob(["globalThis[Symbol.for('evbench')].gate()"]);
      watchFrames();
    }
    const inTime = frames.seen > 2 && now() - frames.last < Math.max(pace.phase - 0.3, frames.seen / 5);
    if (inTime || now() > gateLimitMs) cancelFrame(frames.request);
    // A new address each time, as a cached script would run without letting a frame in.
    else document.write(`<script src="${URL.createObjectURL(gateScript)}"></script>`);
  }

  function awaitPhase() {
    if (frames.last) spinUntil(frames.last + pace.phase);
    else if (pace.tick) spinUntil(now() + period - ((timeOrigin + now() - pace.tick - pace.phase) % period));
  }

  // See step in pace.go.
  function plannedStalls() {
    const steps = new Map(pace.steps?.map((step) => [step.mark, step]));
    const seen = new Map();
    const lags = [];
    let worstLag = 0;
    let origin, step;
    const hold = (until) => spinUntil(origin + until.at + (until.exact ? 0 : (lags[until.timer] ?? worstLag)));
    return {
      before(op, kind, index) {
        origin ??= now();
        const name = `${op}.${kind}.${index}`;
        seen.set(name, (seen.get(name) ?? 0) + 1);
        step = steps.get(`${name}.${seen.get(name)}`);
        step?.before?.forEach(hold);
        if (step?.armed === undefined) return;
        const lag = now() - origin - step.armed;
        worstLag = Math.max(worstLag, lag);
        if (kind === TIMER) lags[index] = lag;
      },
      after() {
        step?.then?.forEach(hold);
        const holds = step?.after;
        if (holds) defer(() => holds.forEach(hold));
      },
    };
  }

  const stalls = pace.seed ? randomStalls(pace.seed, longestStallMs, (ms) => spinUntil(now() + ms)) : plannedStalls();
  return {
    gate,
    before(op, kind, index) {
      if (kind === SCRIPT && op !== PRINT) awaitPhase();
      stalls.before(op, kind, index);
    },
    after: stalls.after,
  };
})
