// The promises of fetch settle in the right task, but the model does not count the jobs and ticks of web streams within it.
// That shows only if the program has work of its own under way. Then both the earliest and the latest place are
// explored. If that work prints and so does what follows the promise, a place between them could show, which stops the model.

const MOST_ROUNDS = 100;
// Those that wait for the ticks. Equal kinds take equally long, and so settle side by side.
let waiting = [];

const afterTicks = (callback) => process.nextTick(() => host.queueMicrotask(callback));

const refuse = () => host.unmodelled('the order of a promise of fetch among other promise jobs and ticks');

// These share one chain of ticks, as two would never find each other quiet.
const awaitingQuiet = [];

function watchForQuiet(round) {
  if (round > MOST_ROUNDS) refuse();
  afterTicks(() => {
    if (host.isQuiet()) {
      const [{ callback, printed }] = awaitingQuiet;
      callback(host.linesPrinted() > printed);
      awaitingQuiet.shift();
    }
    if (awaitingQuiet.length > 0) watchForQuiet(round + 1);
  });
}

// Calls back when no job or tick is left, and says whether a line has been printed by then.
function whenQuiet(callback) {
  if (awaitingQuiet.push({ callback, printed: host.linesPrinted() }) === 1) watchForQuiet(0);
}

function settleAlone(settle) {
  if (host.isQuiet() || host.anyOf(2) === 1) return settle();
  return whenQuiet((othersPrinted) => {
    if (othersPrinted) whenQuiet((printed) => printed && refuse());
    settle();
  });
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
