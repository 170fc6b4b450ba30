import { badge, card, chips, el, percentage, put, remarks, words } from './dom.js';
import { histogram } from './histogram.js';
import { sourceView } from './source.js';
import { stepper } from './stepper.js';

function meter({ share, interval, model }) {
  return el(`div.meter.is-${model[0].tone ?? 'accent'}`, { 'aria-hidden': true },
    el('div.share', { style: { width: percentage(share) } }),
    el('div.whisker', { style: { left: percentage(interval.low), width: percentage(interval.high - interval.low) } }));
}

function barRow(bar, walkThrough) {
  const tone = bar.model[0].tone ?? 'accent';
  return el('div.bar', {},
    el('span.side', {}, bar.label, bar.number && el('span.faint', {}, ` #${bar.number}`)),
    el('span.model', {}, el(`span.chip.is-${tone}`, {}, words(bar.model))),
    el('div.seen', {}, bar.interval && meter(bar), el('span', {}, words(bar.trials))),
    bar.walk && el('button.link', { type: 'button', click: () => walkThrough(bar.walk - 1) }, 'steps'));
}

function orderings(rows, walkThrough) {
  const ran = rows.some((row) => row.bars.some((bar) => bar.interval));
  const hint = ran ? 'Predicted, beside the share of real runs and its 95% interval.' : 'What the model predicts.';
  return card('Orderings', hint, rows.map((row) =>
    el(row.differs ? 'div.ordering.differs' : 'div.ordering', {},
      el('div.lines', {}, words(row.output)),
      row.bars.map((bar) => barRow(bar, walkThrough)))));
}

/** Fills `main` with one program, and returns what takes its keys, if anything does. */
export function showProgram(main, entry, program) {
  const steps = program.walks && stepper(program.walks, program.source, program.sources);
  const walkThrough = (index) => {
    steps.open(index);
    steps.node.focus({ preventScroll: true });
    steps.node.scrollIntoView();
  };
  put(main,
    el('a.up', { href: '#' }, '← Summary'),
    el('header.title', {}, el('h1', {}, badge(entry.badge), el('span', {}, entry.name)), chips(entry.outcomes)),
    remarks(program.remarks),
    el(program.rows && program.timers?.length === 1 ? 'div.findings.paired' : 'div.findings', {},
      program.rows && orderings(program.rows, walkThrough),
      program.timers && card('Timer delays', 'From the call to its callback.', el('div.timers', {}, program.timers.map(histogram)))),
    steps?.node ?? (program.source && card('Source', undefined, sourceView(program.source).node)));
  steps?.open(0);
  return steps?.press;
}
