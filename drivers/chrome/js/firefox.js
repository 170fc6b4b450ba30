// Starts the probe in Firefox, and does from within the page what the debugging protocol does for Chrome.
(function (parts, { plan, reportPath, nextPath }) {
  document.currentScript.remove();
  window.name = '';
  const { stringify } = JSON;
  const { XMLHttpRequest, location } = window;
  const { open, send, addEventListener } = XMLHttpRequest.prototype;
  const { apply } = Reflect;

  // Whether a listener cancelled an error is known only after its event.
  const errors = [];
  const keep = (event) => event.isTrusted && errors.push(event);
  window.addEventListener('error', keep);
  window.addEventListener('unhandledrejection', keep);
  function describe(event) {
    if (event.type === 'error') return `Uncaught ${event.message}`;
    try {
      return `Uncaught (in promise) ${event.reason}`;
    } catch {
      return 'Uncaught (in promise)';
    }
  }

  // Dialogs are dismissed.
  for (const [name, answer] of [['alert'], ['confirm', false], ['prompt', null]]) parts.intercept()(window, name, () => answer);

  // Reports go one at a time, so that they arrive in order.
  const queue = [];
  let over = false;
  function postFirst() {
    const request = new XMLHttpRequest();
    apply(open, request, ['POST', location.origin + reportPath]);
    apply(addEventListener, request, ['loadend', () => {
      if (queue.shift().last) location.replace(location.origin + nextPath);
      else if (queue.length > 0) postFirst();
    }]);
    apply(send, request, [queue[0].body]);
  }
  function post(report, last) {
    if (over) return;
    over = last;
    const uncaught = last ? errors.filter((event) => !event.defaultPrevented).map(describe) : [];
    if (queue.push({ body: `{"report": ${report}, "uncaught": ${stringify(uncaught)}}`, last }) === 1) postFirst();
  }

  try {
    // A task, as a timer would take an id from the program.
    scheduler.postTask(() => window[Symbol.for('evbench')].stop(), { delay: Math.ceil(plan.timeoutMs) + 500 });
    parts.probe(parts, plan, post);
  } catch (error) {
    errors.push({ type: 'error', message: `${error}` });
    post(stringify({ trial: plan.trial, ending: 'finished' }), true);
  }
})
