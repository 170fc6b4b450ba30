function chain(more, { delay }) {
  const interval = setInterval(() => {
    if (!more()) clearInterval(interval);
  }, delay);
}
