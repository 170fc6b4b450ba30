function chain(more) {
  requestIdleCallback(function hop() {
    if (more()) requestIdleCallback(hop);
  });
}
