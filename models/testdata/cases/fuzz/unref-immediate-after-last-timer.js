// The loop ends after the timers phase, so the immediate never runs.
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('immediate')).unref();
}, 30);
