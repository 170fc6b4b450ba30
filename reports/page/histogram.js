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

function landmarksOf(timer) {
  const { from_ms: from, width_ms: width, counts } = timer.histogram ?? {};
  return [timer.asked && timer.asked_ms, timer.predicted_ms, ...(counts?.length > 0 ? [from, from + width * counts.length] : [])].filter(Number.isFinite);
}

/** The axis reaches back to the requested delay, where the stored bins may be mere hairs, so they are joined. */
function binsOf(timer, reach) {
  const { from_ms: from, width_ms: fineWidth = 0, counts: fineCounts } = timer.histogram ?? {};
  const joined = fineWidth > 0 ? Math.max(Math.ceil(reach / fineWidth / MOST_BINS), 1) : 1;
  const width = fineWidth * joined;
  return coarsen(fineCounts ?? [], joined).map((count, i) => ({ start: from + i * width, width, count, share: count / Math.max(timer.samples, count, 1) }));
}

/** One scale of time, and one of the share of samples, for several charts. */
function scaleOf(timers) {
  const landmarks = timers.flatMap(landmarksOf);
  const [least, most] = landmarks.length > 0 ? [Math.min(...landmarks), Math.max(...landmarks)] : [0, 0];
  const reach = most - least;
  const margin = Math.max(reach * 0.06, 0.25);
  const tallest = timers.flatMap((timer) => binsOf(timer, reach)).reduce((top, bin) => Math.max(top, bin.share), 0);
  return { low: least - margin, high: most + margin, reach, tallest };
}

function chart(timer, { low, high, reach, tallest }) {
  const x = (ms) => CHART.side + ((ms - low) / (high - low)) * (CHART.width - 2 * CHART.side);
  const bars = binsOf(timer, reach).filter((bin) => bin.count > 0).map(({ start, width, count, share }) => {
    const height = Math.max((share / tallest) * (CHART.base - CHART.top), 2);
    const size = { x: x(start), y: CHART.base - height, width: Math.max(x(start + width) - x(start) - 1, 2), height };
    return svg('rect', { class: 'bin', rx: 1, ...size }, svg('title', {}, `${count} between ${tidy(start)} and ${tidy(start + width)} ms`));
  });
  const axis = ticks(low, high).filter((ms) => ms >= 0).map((ms) => [
    svg('line', { class: 'axis', x1: x(ms), x2: x(ms), y1: CHART.base, y2: CHART.base + 4 }),
    svg('text', { class: 'tick', x: x(ms), y: CHART.base + 16, 'text-anchor': 'middle' }, `${tidy(ms)} ms`),
  ]);
  return svg('svg', { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: 'img', 'aria-label': 'Histogram of the real delays' },
    bars,
    svg('line', { class: 'axis', x1: 0, x2: CHART.width, y1: CHART.base, y2: CHART.base }),
    axis,
    timer.asked && marker('asked', timer.asked_ms, x(timer.asked_ms), 0),
    timer.predicted_ms !== undefined && marker('predicted', timer.predicted_ms, x(timer.predicted_ms), 1));
}

/** Shows one timer's real delays, with the requested and the predicted one marked. */
function histogram(timer, scale) {
  const { place, asked, outcome, figures = [] } = timer;
  const figure = ({ name, value }) => el('div', {}, el('dt', {}, name), el('dd', {}, words(value)));
  return el('figure.timer', {},
    el('figcaption', {},
      el('strong', {}, asked && [words(asked), 'ms timer, '], place),
      el('span.faint', {}, timer.label),
      outcome && el(`span.chip.is-${outcome[0].tone}`, {}, words(outcome))),
    chart(timer, scale),
    el('div.figures', {}, figures.map((row) => el('dl', {}, row?.map(figure)))));
}

/** Only delays of one kind and one requested length stand side by side, and those share their scales. */
export function histograms(timers) {
  const groups = Map.groupBy(timers, (timer) => JSON.stringify([timer.kind, timer.printed, timer.asked_ms]));
  return [...groups.values()].map((group) => {
    const scale = scaleOf(group);
    return el('div.timers', {}, group.map((timer) => histogram(timer, scale)));
  });
}
