// An idle callback waits until no task does. With a timeout, it stops waiting
// and queues like a timer, so it can run while the page is still busy.
// evbench: runtimes chrome
requestIdleCallback(({ didTimeout }) => console.log('patient, timed out:', didTimeout));
requestIdleCallback(({ didTimeout }) => console.log('in a hurry, timed out:', didTimeout), { timeout: 5 });

const start = performance.now();
while (performance.now() - start < 20);
setTimeout(() => {
  console.log('task 1');
  setTimeout(() => console.log('task 2'));
});
