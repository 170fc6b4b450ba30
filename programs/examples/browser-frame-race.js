// A frame comes every 16.7 ms, but a script cannot know when the next one is due.
// It can land before or after a timer, but no task comes between two of its callbacks.
// evbench: runtimes chrome
setTimeout(() => console.log('5 ms timer'), 5);
requestAnimationFrame(() => {
  console.log('frame callback 1');
  queueMicrotask(() => console.log('its microtask'));
});
requestAnimationFrame(() => console.log('frame callback 2'));
