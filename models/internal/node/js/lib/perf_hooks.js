host.unmeasured();

let entries = [];

function add(name, entryType, startTime, duration) {
  const entry = { name: `${name}`, entryType, startTime, duration };
  entries.push(Object.defineProperty(entry, Symbol.for('nodejs.util.inspect.custom'), { get: () => host.unmodelled('printing a PerformanceEntry') }));
  return entry;
}

const matching = (name, type) => entries.filter((entry) => (name ?? entry.name) === entry.name && (type ?? entry.entryType) === entry.entryType);
const inOrder = (name, type) => matching(name, type).sort((a, b) => a.startTime - b.startTime);
const timeOf = (mark) => (matching(mark, 'mark').at(-1) ?? host.unmodelled('performance.measure of anything but marks')).startTime;

function clear(name, type) {
  const cleared = new Set(matching(name, type));
  entries = entries.filter((entry) => !cleared.has(entry));
}

const performance = {
  now: host.performanceNow,
  mark: (name, options) => (options ? host.unmodelled('performance.mark with options') : add(name, 'mark', host.elapsed(), 0)),
  measure(name, from, to) {
    const start = from === undefined ? 0 : timeOf(from);
    return add(name, 'measure', start, (to === undefined ? host.elapsed() : timeOf(to)) - start);
  },
  clearMarks: (name) => clear(name, 'mark'),
  clearMeasures: (name) => clear(name, 'measure'),
  getEntries: () => inOrder(),
  getEntriesByName: inOrder,
  getEntriesByType: (type) => inOrder(undefined, type),
};

module.exports = { performance };
