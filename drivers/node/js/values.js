// Wrappers that keep what the program reads from the clocks and from Math.random.
const { Op, reading, draw } = require('./record');
const settings = require('./settings');
const { wrap } = require('./wrap');

const { apply } = Reflect;
let performanceWatched = false;

function watchPerformance(performance) {
  if (performanceWatched) return;
  performanceWatched = true;
  let owner = performance;
  while (!Object.getOwnPropertyDescriptor(owner, 'now')) owner = Object.getPrototypeOf(owner);
  wrap(owner, 'now', (real) => function () {
    return reading(Op.performance, apply(real, this, []));
  });
}

// Node loads performance on first use, and that cost can decide a race. So the wrapper waits too.
function watchGlobalPerformance() {
  const property = Object.getOwnPropertyDescriptor(global, 'performance');
  if (property === undefined) return;
  if (property.get === undefined) {
    watchPerformance(property.value);
    return;
  }
  Object.defineProperty(global, 'performance', {
    get() {
      Object.defineProperty(global, 'performance', property);
      watchPerformance(global.performance);
      return global.performance;
    },
  });
}

function watch() {
  reading(Op.wall, 0); // A warm-up, which the log forgets.
  if (settings.mentions.date) wrap(Date, 'now', (real) => () => reading(Op.wall, real()));
  if (settings.mentions.random) wrap(Math, 'random', (real) => () => draw(real()));
  if (settings.mentions.perfHooks) watchPerformance(require('perf_hooks').performance);
  else if (settings.mentions.performance) watchGlobalPerformance();
}

module.exports = { watch };
