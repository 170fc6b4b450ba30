// From the seventh nested timer on, Chrome waits at least 4 ms. A message that
// is posted after a zero timer loses to it at first, and then starts to win.
// evbench: runtimes chrome
addEventListener('message', ({ data }) => console.log('message', data));

function nest(level) {
  setTimeout(() => {
    if (level >= 6) console.log('timer', level);
    if (level < 7) nest(level + 1);
  });
  if (level >= 6) postMessage(level, '*');
}
nest(1);
