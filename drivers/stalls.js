// Seeded random stalls, which stand for the pauses of a busy machine. A probe calls before and after
// around each mark. Most stalls are under longestMs, spread evenly on a log scale, and one in twenty may be
// three times as long. The chance of a stall falls as the program goes on, so a long one is hardly slowed.
(function (seed, longestMs, spin) {
  const SHORTEST_MS = 0.05;
  // As timeline.Op numbers them.
  const LEAVE = 2;
  const PRINT = 3;
  const { imul } = Math;
  let counter = seed;
  let chances = 0;

  // SplitMix with MurmurHash3's finalizer, so that near seeds differ at once.
  function random() {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  function maybeStall() {
    if (random() * (3 + chances++) >= 1) return;
    const longest = random() < 0.05 ? 3 * longestMs : longestMs;
    spin(SHORTEST_MS * (longest / SHORTEST_MS) ** random());
  }

  return {
    before(op) {
      if (op === LEAVE) maybeStall();
    },
    after(op) {
      if (op !== LEAVE && op !== PRINT) maybeStall();
    },
  };
})
