// Seeded random stalls, which stand for the pauses of a busy machine.
const { Op, now } = require('./record');

const SHORTEST = 0.05;
const LONGEST = 4;
const { imul, pow } = Math;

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

// generator gives numbers from 0 up to 1: a counter, mixed so that near seeds differ at once.
function generator(seed) {
  let counter = seed;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

// stalls is a pacer. Its chance of stalling falls as it goes, so a long program is hardly slowed.
function stalls(seed) {
  const random = generator(seed);
  let chances = 0;
  function maybe() {
    if (random() * (3 + chances++) >= 1) return;
    const longest = random() < 0.05 ? 3 * LONGEST : LONGEST;
    spinUntil(now() + SHORTEST * pow(longest / SHORTEST, random()));
  }
  return {
    before(op) {
      if (op === Op.leave) maybe();
    },
    after(op) {
      if (op !== Op.leave && op !== Op.print) maybe();
    },
  };
}

module.exports = { restUntil, waitUntil, stalls };
