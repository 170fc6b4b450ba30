function chain(more) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (more() ? port2.postMessage(0) : port1.close());
  port2.postMessage(0);
}
