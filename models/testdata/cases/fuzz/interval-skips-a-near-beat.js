// Chrome skips a beat that is under a twentieth of the interval away: this one runs at 394 and 600 ms.
let beats = 0;
const interval = setInterval(() => {
  console.log('beat', ++beats);
  if (beats === 2) clearInterval(interval);
  else setTimeout(() => console.log('timer'), 100);
}, 200);
for (const start = performance.now(); performance.now() - start < 394;);
