function chain(more) {
  setImmediate(function hop() {
    if (more()) setImmediate(hop);
  });
}
