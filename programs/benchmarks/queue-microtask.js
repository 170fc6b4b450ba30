function chain(more) {
  queueMicrotask(function hop() {
    if (more()) queueMicrotask(hop);
  });
}
