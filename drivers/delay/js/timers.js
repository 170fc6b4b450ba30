// Watches the real timers, and never moves one. Fake timers make no resource, so they go unseen.
const { clearTimeout, setTimeout } = require('timers');
const context = require('./context');
const { log, now } = require('./record');
const { begin, ran } = require('./operations');
const plan = require('./plan');

// Package managers, reporters and Vitest pace their output with short timers. All the other timers of runners are deadlines.
function isRunnersDeadline({ _idleTimeout: ms, _repeat: repeats }, { call }) {
  if (call.includes('@vitest/runner/')) return !repeats && ms > 100;
  return !repeats && (ms >= 1000 || !/npm\/|yarn|@jest\/|vite|tinypool|reporter/.test(call));
}

// Reading every timer at every turn would take quadratic time.
const MANY = 64;

const deadlineSites = new Set(plan.deadlines);
// pending maps each Timeout to { timer, operation, isDeadline }.
const pending = new Map();
const beginHooks = [];
let lastSweep = 0;

// measureOffset relates Node's timer clock, which starts with its loop, to now(). Setting a timer updates the loop's
// time, which could make another one due, so it is done before the program runs. A pause can only make a sample too large.
function measureOffset() {
  const sample = () => {
    const probe = setTimeout(() => {}, 2 ** 31 - 1);
    const offset = now() - probe._idleStart;
    clearTimeout(probe);
    return offset;
  };
  return Math.min(sample(), sample());
}

const clockOffset = plan.holds.length > 0 ? measureOffset() : 0;
const dueAt = ({ timer }) => timer._idleStart + clockOffset + timer._idleTimeout;

function sweep() {
  lastSweep = now();
  for (const { timer, operation } of pending.values()) {
    if (!timer._destroyed) continue;
    pending.delete(timer);
    if (!operation.done) log({ event: 'cleared', id: operation.id, cause: context.cause()?.id });
  }
}

function arm(watch, origin) {
  const { _idleTimeout: ms, _repeat: repeats } = watch.timer;
  watch.operation = begin(repeats ? 'setInterval' : 'setTimeout', origin, { ms }, watch.operation);
  watch.isDeadline = origin.byRunner || (!repeats && (ms > plan.longestSleepMS || deadlineSites.has(watch.operation.site.key)));
  for (const hook of beginHooks) hook(watch);
}

function fire(watch) {
  const origin = { ...watch.operation.origin, startsTest: false };
  if (watch.operation.done) arm(watch, origin); // It was refreshed from its own callback.
  ran(watch.operation);
  if (watch.timer._repeat) arm(watch, origin);
}

function watchTimers() {
  context.onInit(['Timeout'], (timer) => {
    const origin = context.origin();
    if (origin === null) return;
    if (origin.byRunner ? !isRunnersDeadline(timer, origin) : origin.isHousekeeping) {
      context.disown(timer);
      return;
    }
    const watch = { timer };
    pending.set(timer, watch);
    context.beforeCallback(timer, () => fire(watch));
    arm(watch, origin);
  });
  context.onTurn(() => {
    if (pending.size > 0 && (pending.size < MANY || now() - lastSweep > 5)) sweep();
  });
}

// waiting lists the timers that have yet to fire.
function waiting() {
  return [...pending.values()].filter(({ timer, operation }) => !timer._destroyed && !operation.done && timer._idleStart !== null);
}

module.exports = { dueAt, waiting, watchTimers, onArm: (hook) => beginHooks.push(hook) };
