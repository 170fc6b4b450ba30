// The check phase follows poll, so inside an I/O callback the immediate always beats the zero timer.
// evbench: always "immediate" before "timer"
require('fs').readFile(__filename, () => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
