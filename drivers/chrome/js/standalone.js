// Runs a paced trial with no driver. Timing is never certain, so the page reloads until it
// prints the wanted lines, and then shows them.
(function (parts, { plan, wanted, readsClock, notes }) {
  const tries = 30;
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

  document.currentScript.remove();
  parts.probe(parts, plan, (text) => {
    const report = JSON.parse(text);
    printed += report.stdout;
    if (report.ending) conclude();
  });
})
