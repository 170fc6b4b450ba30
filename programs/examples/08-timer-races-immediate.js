// In the main script the zero timer races the immediate. It really waits 1 ms,
// and wins only if a millisecond boundary passes before the loop starts.
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
