// Node turns a delay of 0 into 1, so these timers run in the order they were set.
// Chrome has no such floor: its zero timer is queued at once and goes first.
// evbench: runtimes node, chrome
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('0 ms'), 0);
