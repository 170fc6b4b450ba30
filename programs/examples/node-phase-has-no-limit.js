// It is often said that a phase moves on after some number of callbacks. Timers,
// immediates and ticks have no such limit: all 1,200 of these run in one check phase.
let ran = 0;
for (let i = 0; i < 1200; i++) {
  setImmediate(() => {
    if (++ran === 1) setTimeout(() => console.log(`the timer waited for ${ran} immediates`), 0);
  });
}
