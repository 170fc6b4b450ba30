// Decides when a trial has ended.
//
// Once nothing holds the trial open, a task of the lowest priority looks again. Microtasks,
// messages, scheduler.yield continuations and rejection events all run ahead of that task, so
// they need no tracking, and it takes no timer id.
(function ({ now, record, plan }) {
  const post = scheduler.postTask.bind(scheduler);
  const entries = performance.getEntriesByType.bind(performance);
  const request = fetch.bind(window);
  const locks = plan.uses.untracked ? navigator.locks : undefined;
  // How long a page that uses untracked APIs must be silent to count as finished.
  const quietMs = 250;
  // How long past its time an expected event is awaited. Only a refused one needs it all.
  const graceMs = 250;
  let lingering = plan.uses.untracked;
  let holds = 0;
  let expected = [];
  let activity = 0;
  let looking = false;
  let quietSince = { activity: -1 };
  let provedQuietAt = -1;

  function lookSoon() {
    if (holds > 0 || looking) return;
    looking = true;
    post(() => {
      looking = false;
      look();
    }, { priority: 'background' });
  }

  function look() {
    if (holds > 0) return;
    const before = activity;
    const lookAfter = (delay) => post(() => activity === before && lookSoon(), { priority: 'background', delay });
    const wait = untilExpected();
    if (wait > 0) {
      lookAfter(wait);
    } else if (lingering && provedQuietAt !== activity) {
      // The server answers once it has answered all else, such as a dynamic import. This request can
      // overtake another, so a quiet period has one at each end, and the server's counts must match.
      const drained = (response) => {
        if (activity !== before) return;
        if (stayedQuiet(response?.headers.get('requests-answered'))) provedQuietAt = activity;
        lookAfter(provedQuietAt === activity ? 0 : quietMs);
      };
      workersIdle().then(() => request(plan.drainPath)).then(drained, () => drained(undefined));
    } else {
      record.finish('finished');
    }
  }

  // See worker.js. A lock that was not free at once means that a worker has had work, which restarts the quiet period.
  async function workersIdle() {
    if (!locks || await locks.request(plan.workerLock, { ifAvailable: true }, Boolean)) return;
    await locks.request(plan.workerLock, () => {});
    noteActivity();
  }

  function untilExpected() {
    const time = now();
    // An event is given up only on a second look, as a stall can outlast the grace.
    expected = expected.filter((event) => !event.over() && !(time > event.due + graceMs && event.overdue++));
    if (expected.length === 0) return 0;
    return Math.max(1, Math.ceil(expected.reduce((last, event) => Math.max(last, event.due), 0) - time));
  }

  // Reports whether nothing has run, loaded or been animated since the last call.
  function stayedQuiet(answered) {
    const loaded = entries('resource').filter((entry) => !entry.name.endsWith(plan.drainPath)).length;
    const animating = document.getAnimations().some((animation) => animation.playState === 'running' &&
      animation.effect.getComputedTiming().endTime < Infinity);
    const quiet = activity === quietSince.activity && loaded === quietSince.loaded && answered === quietSince.answered && !animating;
    quietSince = { activity, loaded, answered };
    return quiet;
  }

  // Notes that the program did something, which restarts a quiet period.
  function noteActivity() {
    activity++;
    lookSoon();
  }

  return {
    noteActivity,
    // Keeps the trial open until the returned function is called.
    hold() {
      let held = true;
      holds++;
      return () => {
        if (!held) return;
        held = false;
        holds--;
        noteActivity();
      };
    },
    // Keeps the trial open for an event that is due after a delay and cannot be listened to unseen.
    expect(delay, over) {
      expected[expected.length] = { due: now() + delay, over, overdue: 0 };
    },
    // From now on the trial ends only after a quiet period.
    linger() {
      lingering = true;
    },
  };
})
