import { el, svg, words } from './dom.js';

const CHART = { width: 420, height: 132, side: 18, top: 34, base: 112 };
const MOST_BINS = 40;

function tidy(ms) {
  return Number(ms.toFixed(2));
}

/** Round values, about five of them, between two others. */
function ticks(low, high) {
  const rough = (high - low) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((n) => n * unit >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: 7 }, (_, i) => (first + i) * step).filter((value) => value <= high);
}

function marker(kind, ms, x, row) {
  const flipped = x > CHART.width - 110;
  const y = 11 + 14 * row;
  return svg('g', { class: `marker ${kind}` },
    svg('line', { x1: x, x2: x, y1: y - 9, y2: CHART.base }),
    svg('text', { x: x + (flipped ? -5 : 5), y, 'text-anchor': flipped ? 'end' : 'start' }, `${kind} ${tidy(ms)}`));
}

/** Joins neighbouring bins, so many at a time. */
function coarsen(counts, size) {
  const joined = [];
  counts.forEach((count, i) => {
    const at = Math.floor(i / size);
    joined[at] = (joined[at] ?? 0) + count;
  });
  return joined;
}

function chart(timer) {
  const { from_ms: from = timer.asked_ms, width_ms: fineWidth = 0 } = timer.histogram ?? {};
  const fineCounts = timer.histogram?.counts ?? [];
  const landmarks = [timer.asked_ms, timer.predicted_ms ?? timer.asked_ms];
  // The axis reaches back to the requested delay, where the stored bins may be mere hairs.
  const reach = from + fineWidth * fineCounts.length - Math.min(from, ...landmarks);
  const joined = fineWidth > 0 ? Math.max(Math.ceil(reach / fineWidth / MOST_BINS), 1) : 1;
  const counts = coarsen(fineCounts, joined);
  const width = fineWidth * joined;
  if (counts.length > 0) landmarks.push(from, from + width * counts.length);
  const margin = Math.max((Math.max(...landmarks) - Math.min(...landmarks)) * 0.06, 0.25);
  const low = Math.min(...landmarks) - margin;
  const high = Math.max(...landmarks) + margin;
  const x = (ms) => CHART.side + ((ms - low) / (high - low)) * (CHART.width - 2 * CHART.side);
  const tallest = counts.reduce((a, b) => Math.max(a, b), 1);

  const bars = counts.map((count, i) => {
    const start = from + i * width;
    const height = Math.max((count / tallest) * (CHART.base - CHART.top), 2);
    const size = { x: x(start), y: CHART.base - height, width: Math.max(x(start + width) - x(start) - 1, 2), height };
    return count > 0 && svg('rect', { class: 'bin', rx: 1, ...size },
      svg('title', {}, `${count} between ${tidy(start)} and ${tidy(start + width)} ms`));
  });
  const axis = ticks(low, high).filter((ms) => ms >= 0).map((ms) => [
    svg('line', { class: 'axis', x1: x(ms), x2: x(ms), y1: CHART.base, y2: CHART.base + 4 }),
    svg('text', { class: 'tick', x: x(ms), y: CHART.base + 16, 'text-anchor': 'middle' }, `${tidy(ms)} ms`),
  ]);
  return svg('svg', { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: 'img', 'aria-label': 'Histogram of the real delays' },
    bars,
    svg('line', { class: 'axis', x1: 0, x2: CHART.width, y1: CHART.base, y2: CHART.base }),
    axis,
    marker('asked', timer.asked_ms, x(timer.asked_ms), 0),
    timer.predicted_ms !== undefined && marker('predicted', timer.predicted_ms, x(timer.predicted_ms), 1));
}

/** Shows one timer's real delays, with the requested and the predicted one marked. */
export function histogram(timer) {
  const { place, asked, outcome, figures = [] } = timer;
  const figure = ({ name, value }) => el('div', {}, el('dt', {}, name), el('dd', {}, words(value)));
  return el('figure.timer', {},
    el('figcaption', {},
      el('strong', {}, words(asked), 'ms timer, ', place),
      el('span.faint', {}, timer.label),
      outcome && el(`span.chip.is-${outcome[0].tone}`, {}, words(outcome))),
    chart(timer),
    figures.map((row) => el('dl', {}, row.map(figure))));
}
