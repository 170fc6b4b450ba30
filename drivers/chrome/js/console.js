// The console, with each value formatted as it is at the time of the call.
(function ({ intercept, formatter, now, record, pace, work }) {
  const { format, inspect } = formatter({ page: true });
  const { apply } = Reflect;
  const PRINT = 3;
  const counts = new Map();
  const stopwatches = new Map();
  let indent = '';

  const indented = (text) => (indent ? indent + text.replaceAll('\n', `\n${indent}`) : text);
  const warn = (...args) => record.warn(indented(apply(format, undefined, args)));

  function print(...args) {
    record.print(indented(apply(format, undefined, args)));
    work.noteActivity();
  }

  function log(...args) {
    apply(print, undefined, args);
    pace.before(PRINT, 0, 0);
    record.mark(PRINT, 0, 0);
    pace.after(PRINT);
  }

  function group(...args) {
    if (args.length > 0) print(...args);
    indent += '  ';
  }

  function timeLog(label = 'default', ...args) {
    const start = stopwatches.get(`${label}`);
    if (start === undefined) warn(`Timer '${label}' does not exist`);
    else print('%s: %sms', `${label}`, (now() - start).toFixed(3), ...args);
  }

  const methods = {
    log,
    info: log,
    debug: log,
    warn,
    error: warn,
    trace: (...args) => warn(`Trace: ${format(...args)}`),
    assert: (holds, ...args) => holds || warn(`Assertion failed: ${format(...args)}`),
    dir: (value, options) => print(inspect(value, options)),
    dirxml: print,
    table: (rows) => print(rows),
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(2);
    },
    count(label = 'default') {
      const name = `${label}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      print(`${name}: ${counts.get(name)}`);
    },
    countReset: (label = 'default') => counts.delete(`${label}`),
    time(label = 'default') {
      if (stopwatches.has(`${label}`)) warn(`Timer '${label}' already exists`);
      else stopwatches.set(`${label}`, now());
    },
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      stopwatches.delete(`${label}`);
    },
  };
  for (const [name, method] of Object.entries(methods)) {
    intercept(console, name, (_native, _receiver, args) => void apply(method, undefined, args));
  }
})
