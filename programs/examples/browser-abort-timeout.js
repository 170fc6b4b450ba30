// AbortSignal.timeout is a timer. When it fires first, the request rejects with its reason.
// evbench: runtimes chrome
// evbench: url /report takes 50ms
fetch('/report', { signal: AbortSignal.timeout(10) }).then(
  () => console.log('answered'),
  (error) => console.log('gave up:', error.name),
);
