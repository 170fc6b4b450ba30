// Ways to spend time, for the delay injectors.
const { now } = require('./record');

const sleeper = new Int32Array(new SharedArrayBuffer(4));

// Reading the clock allocates, so a tighter loop would bring on the very pauses that spoil a schedule.
function spinUntil(time) {
  while (now() < time) for (let i = 0; i < 50; i++) Atomics.load(sleeper, 0);
}

// restUntil leaves the core to others, such as the thread pool, and may wake a little late.
function restUntil(time) {
  if (time > now()) Atomics.wait(sleeper, 0, 0, time - now());
}

function waitUntil(time) {
  restUntil(time - 2);
  spinUntil(time);
}

module.exports = { spinUntil, restUntil, waitUntil };
