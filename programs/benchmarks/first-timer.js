// Each timer is set from a message, so that a browser does not count it as nested. The message's own wait is left out.
function chain(more, { delay, now, leaveOut }) {
  const { port1, port2 } = new MessageChannel();
  let posted;
  function post() {
    posted = now();
    port2.postMessage(0);
  }
  port1.onmessage = () => {
    leaveOut(now() - posted);
    setTimeout(() => (more() ? post() : port1.close()), delay);
  };
  post();
}
