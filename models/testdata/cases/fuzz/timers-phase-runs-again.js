// Before libuv 1.48, a timer set in the phase's last ticks can keep the loop in the timers phase.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('second timer'), 1);
  process.nextTick(() => {
    spin(20);
    setTimeout(() => {}, 1);
  });
}, 1);
