// One request to the page's own server, and its answer.
// evbench: url /ping takes 0ms
async function chain(more) {
  do await (await fetch('/ping')).text();
  while (more());
}
