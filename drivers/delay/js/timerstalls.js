// A timer is never held. The whole thread stalls, as on a busy machine, so that it is due together with something else.
const holds = require('./holds');
const { now } = require('./record');
const { holdFor } = require('./operations');
const { restUntil } = require('./stalls');
const timers = require('./timers');

const { nextTick } = process;
// Node rounds its clock to milliseconds, so a timer is only sure to be due a little after its time.
const ROUNDING = 1.5;
// If the loop never goes quiet, a stall begins this long before its timer. A busy machine can sleep through a shorter time.
const lastChance = ({ timer }) => Math.max(3, 0.4 * timer._idleTimeout);

const planned = new Map();

function stallUntilDue(watch, hold, last) {
  const end = timers.dueAt(last) + ROUNDING;
  if (holds.charge(watch.operation, hold, Math.max(0, end - now()), last)) restUntil(end);
}

// consider stalls just before a timer would fire, until the one that its hold names is due too. It returns whether the
// time for that is still to come.
function consider(watch, { hold, operation }, waiting) {
  if (!waiting.includes(watch) || watch.operation !== operation) return !planned.delete(watch);
  const last = waiting.find((other) => other.operation.names.includes(hold.until));
  if (last === undefined || !(watch.timer.hasRef() || last.timer.hasRef())) return false;
  const due = timers.dueAt(watch);
  const isNext = waiting.every((other) => timers.dueAt(other) >= due);
  if (due - now() > lastChance(watch) && !(isNext && holds.isQuietFor(0))) return true;
  planned.delete(watch);
  if (timers.dueAt(last) - due <= hold.reachMS) stallUntilDue(watch, hold, last);
  return false;
}

function watchStalls() {
  timers.onArm((watch) => {
    const atStart = holdFor(watch.operation, 'start');
    // The timer has no start time yet.
    if (atStart !== undefined) nextTick(() => timers.waiting().includes(watch) && stallUntilDue(watch, atStart, watch));
    const hold = holdFor(watch.operation, 'done');
    if (hold !== undefined) planned.set(watch, { hold, operation: watch.operation });
    if (planned.size > 0) holds.keepLooking();
  });
  holds.onLook(() => {
    const waiting = planned.size > 0 ? timers.waiting() : [];
    return [...planned].filter(([watch, stall]) => consider(watch, stall, waiting)).length > 0;
  });
}

module.exports = { watchStalls };
