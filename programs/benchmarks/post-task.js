function chain(more) {
  scheduler.postTask(function hop() {
    if (more()) scheduler.postTask(hop);
  });
}
