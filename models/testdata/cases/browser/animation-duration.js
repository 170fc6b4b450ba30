let start, frames = 0;
requestAnimationFrame(function step(now) {
  start ??= now;
  frames++;
  if (now - start < 60) requestAnimationFrame(step); else console.log('finished');
});
setTimeout(() => console.log('halfway'), 30);
setTimeout(() => console.log('long after'), 130);
