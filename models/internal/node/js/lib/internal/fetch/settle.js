// The promises of fetch settle in the right task, but the model does not count the jobs and ticks of web streams within it.
// That shows only if the program has work of its own under way. Then both the earliest and the latest place are
// explored, and a line printed between the two stops the model.

const MOST_ROUNDS = 100;
// Those that wait for the ticks. Equal kinds take equally long, and so settle side by side.
let waiting = [];

const afterTicks = (callback) => process.nextTick(() => host.queueMicrotask(callback));

function settleAlone(settle) {
  if (host.isQuiet() || host.anyOf(2) === 1) return settle();
  const printed = host.linesPrinted();
  const check = (round) => afterTicks(() => {
    if (host.linesPrinted() > printed || round > MOST_ROUNDS) host.unmodelled('the order of a promise of fetch among other promise jobs and ticks');
    if (host.isQuiet()) settle();
    else check(round + 1);
  });
  return check(0);
}

function settleWaiting() {
  const kinds = [...new Set(waiting.map(({ kind }) => kind))];
  const chosen = kinds[host.anyOf(kinds.length)];
  const group = waiting.filter(({ kind }) => kind === chosen);
  waiting = waiting.filter(({ kind }) => kind !== chosen);
  settleAlone(() => {
    for (const { settle } of group) settle();
    if (waiting.length > 0 && kinds.length > 1) afterTicks(settleWaiting);
  });
}

// For what takes at least a round of ticks.
function settleAfterTicks(kind, settle) {
  if (waiting.push({ kind, settle }) === 1) afterTicks(settleWaiting);
}

// For what takes only some promise jobs.
const settleAfterJobs = (settle) => host.queueMicrotask(() => settleAlone(settle));

module.exports = { settleAfterJobs, settleAfterTicks };
