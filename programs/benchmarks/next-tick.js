function chain(more) {
  process.nextTick(function hop() {
    if (more()) process.nextTick(hop);
  });
}
