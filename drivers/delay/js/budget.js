// Keeps the injected delays from using up a deadline.
const { now } = require('./record');
const plan = require('./plan');
const timers = require('./timers');

// A thread may be delayed for this long, and beyond that for twice as long as it has run undelayed.
const GRACE = 1500;
// No delay goes on this close to a deadline, however little was spent.
const MARGIN = 300;

const born = now();
let spent = 0;

timers.onArm((watch) => {
  watch.spentBefore = spent;
});

function hasRoom(watch, ms) {
  const { timer, operation } = watch;
  // A refreshed timer, such as a socket's, starts its time again.
  if (watch.start !== undefined && watch.start !== timer._idleStart) watch.spentBefore = spent;
  watch.start = timer._idleStart;
  const allowance = plan.allowancesMS[operation.names[0]] ?? plan.deadlineShare * timer._idleTimeout;
  return spent - watch.spentBefore + ms <= allowance && timers.dueAt(watch) - now() - ms > Math.min(MARGIN, 0.3 * timer._idleTimeout);
}

// allows says whether ms more of delay can be afforded. One timer may be exempt.
function allows(ms, exempt) {
  if (spent + ms > Math.min(plan.budgetMS, GRACE + 2 * Math.max(0, now() - born - spent))) return false;
  return timers.waiting().every((watch) => !watch.isDeadline || watch === exempt || hasRoom(watch, ms));
}

function spend(ms) {
  spent += ms;
}

module.exports = { allows, spend };
