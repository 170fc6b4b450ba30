// Runs in each new document before its first script, and joins the parts of the probe.
(function (parts) {
  const send = window.evbenchReport;
  delete window.evbenchReport;
  const text = window === top && performance.getEntriesByType('navigation')[0]?.serverTiming[0]?.description;
  if (!text) return;
  window.name = '';

  const [ENTER, SCRIPT] = [1, 0];
  const plan = JSON.parse(decodeURIComponent(text));
  const now = performance.now.bind(performance);
  const probe = { plan, now, send, intercept: parts.intercept(), formatter: parts.formatter };
  const record = (probe.record = parts.record(probe));
  const pace = (probe.pace = parts.pace(probe));
  let started = false;

  // The server puts a call to this at the head of each script.
  function start() {
    if (started) return;
    started = true;
    pace.before(ENTER, SCRIPT, 0);
    if (plan.clicks) record.report({ started: performance.timeOrigin + now() });
    record.mark(ENTER, SCRIPT, 0);
    pace.after();
  }

  probe.work = parts.work({ now, quietMs: plan.uses.untracked ? plan.quietMs : 0, finish: () => record.finish('finished') });
  parts.console(probe);
  parts.callbacks(probe);
  parts.sources(probe);
  if (plan.clicks) parts.clicks(probe);

  // A script that does not parse never makes that call.
  document.addEventListener('readystatechange', () => document.readyState === 'complete' && start());
  navigation.addEventListener('navigate', (event) => {
    if (event.destination.sameDocument) return;
    event.preventDefault();
    record.warn('The page was kept from navigating away.');
  });
  Object.defineProperty(window, Symbol.for('evbench'), { value: { start, gate: pace.gate, stop: () => record.finish('timedOut') } });
})
