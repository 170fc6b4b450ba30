// Joins the parts of the probe, ahead of the page's first script. Reports go to send as JSON, with true beside the last.
(function (parts, plan, send) {
  const [ENTER, SCRIPT] = [1, 0];
  const now = performance.now.bind(performance);
  const { timeOrigin } = performance;
  const probe = { plan, now, send, intercept: parts.intercept(), formatter: parts.formatter, randomStalls: parts.randomStalls };
  const record = (probe.record = parts.record(probe));
  const pace = (probe.pace = parts.pace(probe));
  probe.work = parts.work(probe);
  parts.console(probe);
  if (plan.unwatched) {
    probe.work.hold();
  } else {
    parts.callbacks(probe);
    parts.sources(probe);
    if (plan.uses.messages) parts.messages(probe);
  }
  if (plan.clicks) parts.clicks(probe);
  if (plan.uses.stack) {
    // The probe's own frames stay out of the traces that the program reads. Its script has no name.
    const { toString } = Error.prototype;
    const isProbe = (frame) => !frame.getFileName() && !frame.isEval() && frame.getLineNumber() !== null;
    const value = (error, frames) => [toString.call(error), ...frames.filter((frame) => !isProbe(frame))].join('\n    at ');
    Object.defineProperty(Error, 'prepareStackTrace', { value, writable: true, configurable: true });
  }

  let started = false;
  function start() {
    if (started) return;
    started = true;
    pace.before(ENTER, SCRIPT, 0);
    record.mark(ENTER, SCRIPT, 0);
    // Clicks are timed from after the mark, so that none can seem early.
    if (plan.clicks) record.report({ started: timeOrigin + now() });
    pace.after(ENTER);
  }

  // Each script is served with a call to start at its head, but one that does not parse never makes it.
  document.addEventListener('readystatechange', () => document.readyState === 'complete' && start());
  navigation.addEventListener('navigate', (event) => {
    if (event.destination.sameDocument || record.isOver()) return;
    event.preventDefault();
    record.warn('The page was kept from navigating away.');
  });
  const hook = { start, gate: pace.gate, stop: () => record.finish('timedOut') };
  Object.defineProperty(window, Symbol.for('evbench'), { value: hook });
})
