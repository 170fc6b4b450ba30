async function chain(more) {
  do await scheduler.yield();
  while (more());
}
