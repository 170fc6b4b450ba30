function chain(more) {
  requestAnimationFrame(function hop() {
    if (more()) requestAnimationFrame(hop);
  });
}
