// Node keeps one list of timers for each delay, and empties a list before it looks at the
// next. So when all are overdue, the second 10 ms timer overtakes one that was due before it.
function spin(ms) {
  for (const start = Date.now(); Date.now() - start < ms;);
}

setTimeout(() => console.log('10 ms, due at 10'), 10);
setTimeout(() => console.log('15 ms, due at 15'), 15);
spin(10);
setTimeout(() => console.log('10 ms, due at 20'), 10);
spin(15);
