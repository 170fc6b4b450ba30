async function chain(more) {
  do await null;
  while (more());
}
