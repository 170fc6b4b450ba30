function chain(more, { delay }) {
  setTimeout(function hop() {
    if (more()) setTimeout(hop, delay);
  }, delay);
}
