// Runs a paced trial with no driver. Timing is never certain, so the page reloads until it
// prints the wanted lines, and then shows them.
(function (parts, { plan, wanted, readsClock, urls, notes }) {
  const tries = notes ? 1 : 30;
  const log = console.log.bind(console);
  const shape = (text) => (readsClock ? text.replace(/\d+\.\d+|\d{2,}/g, '0') : text);
  const attempt = Number(window.name) || 1;
  let printed = '';

  function conclude() {
    const reproduced = shape(printed) === shape(wanted);
    if (!reproduced && attempt < tries) {
      window.name = attempt + 1;
      location.reload();
      return;
    }
    window.name = '';
    document.title = reproduced ? `Reproduced on load ${attempt}` : `Not reproduced in ${tries} loads`;
    const view = document.body.appendChild(document.createElement('pre'));
    view.id = 'evbench-result';
    view.textContent = [document.title, ...(notes ?? []), '', printed].join('\n');
    log(printed);
  }

  // Stands in for the server: a request for a declared URL goes, after its time, to one that holds its body.
  function answer() {
    const intercept = parts.intercept();
    const post = scheduler.postTask.bind(scheduler);
    const later = (url, signal, request) => post(request, { priority: 'user-blocking', delay: url.takesMs, signal });
    const opened = new WeakMap();
    function declared(address) {
      const { pathname, search } = new URL(address, 'http://localhost/');
      return urls[pathname + search] ?? urls[pathname];
    }
    intercept(window, 'fetch', (native, _, [address, options]) => {
      const url = declared(address?.url ?? address);
      const signal = options?.signal ?? undefined;
      return url ? later(url, signal, () => native(url.address, { signal })) : native(address, options);
    });
    intercept(XMLHttpRequest.prototype, 'open', (native, request, [method, address, ...rest]) => {
      const url = declared(address);
      opened.set(request, rest[0] !== false && url);
      native.call(request, url ? 'GET' : method, url?.address ?? address, ...rest);
    });
    intercept(XMLHttpRequest.prototype, 'send', (native, request, args) => {
      const send = () => native.apply(request, args);
      if (opened.get(request)) later(opened.get(request), undefined, send);
      else send();
    });
  }

  document.currentScript.remove();
  if (urls) answer();
  parts.probe(parts, plan, (text) => {
    const report = JSON.parse(text);
    printed += report.stdout;
    if (report.ending) conclude();
  });
})
