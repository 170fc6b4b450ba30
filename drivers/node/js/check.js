// Prints how far the wall clock is ahead of the monotonic one, in milliseconds.
// Date.now is only exact at the moment that it steps, so this waits for a few steps.
let offset = -Infinity;
for (let step = 0; step < 3; step++) {
  const before = Date.now();
  let wall = before;
  while (wall === before) wall = Date.now();
  const [seconds, nanos] = process.hrtime();
  offset = Math.max(offset, wall - seconds * 1e3 - nanos / 1e6);
}
console.log(`offset ${offset}`);
