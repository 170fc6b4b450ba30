// A busy script makes an interval late. Node counts on from the late
// tick, but Chrome keeps to its grid, so its second tick comes sooner and beats the timer.
// evbench: runtimes node, chrome
let ticks = 0;
const interval = setInterval(() => {
  console.log('tick', ++ticks);
  if (ticks === 1) setTimeout(() => console.log('timer'), 17);
  else clearInterval(interval);
}, 24);

const start = performance.now();
while (performance.now() - start < 38);
