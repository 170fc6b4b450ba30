// The console of both runtimes.

const { is } = Object;
const counts = new Map();
const started = new Map();
let indent = '';

// Plain words and numbers need no formatter, which is slow to load.
function format(args) {
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    const type = typeof arg;
    const plain = type === 'string' ? i > 0 || args.length === 1 || !arg.includes('%')
      : type === 'number' ? !is(arg, -0) : type === 'boolean' || type === 'undefined' || arg === null;
    if (type === 'object' && !plain) host.firstUse('inspect');
    if (!plain) return require('internal/format').format(...args);
    text += i ? ` ${arg}` : arg;
  }
  return text;
}

const indented = (text) => (indent ? indent + text.replaceAll('\n', `\n${indent}`) : text);
const print = (text) => { host.write(1, `${indented(text)}\n`); };
const complain = (text) => { host.write(2, `${indented(text)}\n`); };

// What goes to stderr is no part of an ordering, so it need not be exact.
function formatRoughly(args) {
  host.printsRoughly = true;
  try {
    return format(args);
  } finally {
    host.printsRoughly = false;
  }
}

function reportTime(label, data) {
  if (!started.has(label)) return;
  const elapsed = host.elapsed() - started.get(label);
  const inSeconds = elapsed >= 1000 && !host.has('page');
  print(format(['%s: %s', label, inSeconds ? `${(elapsed / 1000).toFixed(3)}s` : `${Number(elapsed.toFixed(3))}ms`, ...data]));
}

function group(...args) {
  if (args.length) print(format(args));
  indent += '  ';
}

module.exports = {
  log(...args) { host.log(indented(format(args))); },
  info(...args) { host.log(indented(format(args))); },
  debug(...args) { host.log(indented(format(args))); },
  warn(...args) { complain(formatRoughly(args)); },
  error(...args) { complain(formatRoughly(args)); },
  trace(...args) { complain(`Trace: ${format(args)}`); },
  assert(truth, ...args) { if (!truth) complain(`Assertion failed: ${format(args)}`); },
  dir(value, options) { print(require('internal/format').inspect(value, { customInspect: false, ...options })); },
  count(label = 'default') {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    print(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset(label = 'default') { counts.delete(`${label}`); },
  group,
  groupCollapsed: group,
  groupEnd() { indent = indent.slice(2); },
  time(label = 'default') { if (!started.has(`${label}`)) started.set(`${label}`, host.elapsed()); },
  timeLog(label = 'default', ...data) { reportTime(`${label}`, data); },
  timeEnd(label = 'default') {
    reportTime(`${label}`, []);
    started.delete(`${label}`);
  },
  clear() {},
  timeStamp() {},
};
if (host.has('page')) host.lacks(module.exports, 'console', ['table', 'dirxml', 'profile', 'profileEnd', 'createTask']);
