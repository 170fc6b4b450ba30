function chain(more) {
  window.onmessage = () => {
    if (more()) window.postMessage(0, '*');
  };
  window.postMessage(0, '*');
}
