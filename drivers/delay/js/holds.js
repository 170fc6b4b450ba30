// Holds operations back, and lets each go on when the one it waits for has run or when the loop has nothing else to do.
const { binding } = require('./bindings');
const budget = require('./budget');
const context = require('./context');
const { log, now } = require('./record');
const { holdFor, onRan } = require('./operations');
const { restUntil } = require('./stalls');
const timers = require('./timers');

const { FSReqCallback, access } = binding('fs');

// REST is how long the thread sleeps between two looks at an idle loop.
const REST = 0.4;
// HEAD_START lets a released operation take effect before whatever the one that it waited for starts next.
const HEAD_START = 2;
// A child or a worker counts as work under way for this long. After that it may well be a server that never ends.
const START_UP = 1500;

let held = [];
// underWay maps each operation that should end by itself to the time until which that is expected.
const underWay = new Map();
const watchers = [];
let looking = false;
let lastLook = 0;
let idleLooks = 0;

// inPoll sends a request on a trip through the thread pool, so that its callback runs in the poll phase as real I/O's
// does. From a timer or an immediate it would break "an immediate set during I/O runs before any timer". A timer of the
// injector's would also share a list with the program's, and change their order.
function inPoll(request, callback) {
  request.oncomplete = callback;
  access(__filename, 0, request);
}

function keepLooking() {
  if (looking) return;
  looking = true;
  lastLook = now();
  inPoll(context.unseen(() => new FSReqCallback()), look);
}

function isQuietFor(ms) {
  const time = now();
  for (const [operation, until] of underWay) if (until < time) underWay.delete(operation);
  return underWay.size === 0 && idleLooks >= 2 && time - context.lastActivity() >= ms;
}

// awaitsTimer says whether a timer falls due within the hold's reach. Of an interval, two ticks are enough.
function awaitsTimer({ hold, since }, waiting) {
  return waiting.some((watch) => {
    const reach = Math.min(hold.reachMS, 2 * (watch.timer._repeat || Infinity));
    return !watch.isDeadline && timers.dueAt(watch) < since + reach;
  });
}

function nextToGo() {
  if (held.length === 0) return undefined;
  if (!budget.allows(0)) return held[0];
  const waiting = timers.waiting();
  return held.find((entry) => now() - entry.since > entry.hold.limitMS || !entry.keepsAlive()
    || (isQuietFor(entry.hold.quietMS) && now() - entry.since >= entry.hold.quietMS && !awaitsTimer(entry, waiting)));
}

function look() {
  looking = false;
  idleLooks = context.lastActivity() < lastLook ? idleLooks + 1 : 0;
  if (idleLooks > 0) restUntil(now() + REST);
  if (held.length > 0) budget.spend(now() - lastLook);
  const next = nextToGo();
  if (next !== undefined) release(next);
  const watching = watchers.filter((watcher) => watcher()).length > 0;
  if (held.length > 0 || watching) keepLooking();
}

function drop(entry) {
  if (!held.includes(entry)) return;
  held = held.filter((other) => other !== entry);
  idleLooks = 0;
  log({ event: 'release', id: entry.operation.id, hold: entry.hold.index });
}

function release(entry) {
  drop(entry);
  if (entry.request === null) entry.go();
  else inPoll(entry.request, entry.go);
}

onRan(({ names }) => {
  const due = held.filter((entry) => names.includes(entry.hold.until));
  due.forEach(release);
  if (due.length > 0) restUntil(now() + HEAD_START);
});

// A slow operation occupies one of the pool's threads, and others can only overtake it while one is free. The holds
// that matter least leave one more for those that matter most.
function poolHasRoom({ rank }) {
  const threads = Number.parseInt(process.env.UV_THREADPOOL_SIZE ?? '4', 10) || 1;
  return held.filter(({ inPool }) => inPool).length < threads - (rank < 1 ? 2 : 1);
}

// hold keeps go back if the plan says so, and then returns a function that forgets it. Otherwise it returns null.
// An operation whose handle no longer keeps the process alive is let go, as the hold must not do so in its place.
function hold(operation, phase, go, { inPool = false, keepsAlive = () => true, callsBack = phase === 'done' } = {}) {
  const planned = holdFor(operation, phase);
  if (planned === undefined || !budget.allows(0) || (inPool && !poolHasRoom(planned))) return null;
  log({ event: 'hold', id: operation.id, hold: planned.index });
  // A callback of the program's needs a request, made now so that it keeps the caller's AsyncLocalStorage and domain.
  const request = callsBack ? new FSReqCallback() : null;
  const entry = { operation, hold: planned, go, inPool, keepsAlive, since: now(), request };
  if (held.length === 0) lastLook = now();
  held = [...held, entry].sort((a, b) => a.hold.rank - b.hold.rank);
  idleLooks = 0;
  keepLooking();
  return () => drop(entry);
}

// charge records a delay of a known length, if it can be afforded.
function charge(operation, planned, ms, exempt) {
  if (!budget.allows(ms, exempt)) return false;
  log({ event: 'hold', id: operation.id, hold: planned.index });
  log({ event: 'release', id: operation.id, hold: planned.index }, now() + ms);
  budget.spend(ms);
  return true;
}

module.exports = {
  charge,
  hold,
  isQuietFor,
  keepLooking,
  soon: (callback) => inPoll(new FSReqCallback(), callback),
  // onLook is called at each look at the loop, and returns whether it needs another.
  onLook: (watcher) => watchers.push(watcher),
  started: (operation) => underWay.set(operation, Infinity),
  launched: (operation) => underWay.set(operation, now() + START_UP),
  ended: (operation) => underWay.delete(operation),
};
