const { expose, standIn } = require('interface');

// Marks and measures can be made, but not read back.
const marks = new Set();

class Performance {
  now() { return host.performanceNow(); }
  clearMeasures() {}

  mark(name) {
    marks.add(`${name}`);
    return standIn('PerformanceMark');
  }

  clearMarks(name) {
    if (name === undefined) marks.clear();
    else marks.delete(`${name}`);
  }

  measure(_, from, to) {
    const ends = Object(from) === from ? [from.start, from.end] : [from, to];
    if (ends.some((end) => end !== undefined && !marks.has(end) && !(end >= 0))) host.unmodelled('performance.measure from a mark that was not made');
    return standIn('PerformanceMeasure');
  }
}
expose(Performance);

exports.performance = new Performance();
