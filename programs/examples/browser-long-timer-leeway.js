// Chrome lets a timer of 32 ms or more wait up to 8 ms for a shorter one. The timer
// that is due at 40 ms usually runs after the one that is due at 44. In Node it runs first.
// evbench: runtimes node, chrome
setTimeout(() => console.log('due at 40 ms'), 40);
setTimeout(() => {
  setTimeout(() => console.log('due at 44 ms'), 24);
}, 20);
