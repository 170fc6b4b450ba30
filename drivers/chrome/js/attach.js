// Runs in each new document of a window, and starts the probe if the document is a trial's.
(function (parts, binding) {
  const send = window[binding];
  delete window[binding];
  const plan = window === top && performance.getEntriesByType('navigation')[0]?.serverTiming[0]?.description;
  if (!plan) return;
  window.name = '';
  parts.probe(parts, JSON.parse(decodeURIComponent(plan)), (report) => send(report));
})
