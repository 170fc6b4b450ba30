import { orderingLink } from './address.js';
import { card, el, faults, key, percentage, words } from './dom.js';

// Further rows wait behind a button, unless they are chosen.
const FIRST_ROWS = 5;
const FIRST_FAILURES = 2;

function fails(row) {
  return row.bars.some((bar) => bar.faults);
}

function meter({ share, interval, model }) {
  return el(`div.meter.is-${model[0].tone ?? 'accent'}`, { 'aria-hidden': true },
    el('div.share', { style: { width: percentage(share) } }),
    el('div.whisker', { style: { left: percentage(interval.low), width: percentage(interval.high - interval.low) } }));
}

function barRow(bar, side) {
  const link = bar.number && orderingLink(side.link, bar.number);
  return el('div.bar', {},
    el('span.side', {}, side.label, link && [' ', el('a.link', { href: link }, `#${bar.number}`)]),
    el('span.model', {}, el(`span.chip.is-${bar.model[0].tone ?? 'accent'}`, {}, words(bar.model))),
    el('div.seen', {}, bar.interval && meter(bar), el('span', {}, words(bar.trials))),
    bar.walk && el('a.link.walk', { href: link, 'aria-label': `Step through ordering ${bar.number} of ${side.label}` }, 'steps'),
    (bar.faults || bar.script || bar.noWalk) && el('div.extras', {},
      faults(bar.faults),
      bar.script && el('span.faint', {}, 'To reproduce: ', el('code.script', {}, bar.script)),
      bar.noWalk && el('span', {}, words(bar.noWalk))));
}

function orderingRow(row, sides, isSpare) {
  const node = el('div.ordering', {},
    el('div.lines', {}, words(row.output), row.uneven && el('span.chip.is-doubt.uneven', {}, 'frequencies differ')),
    row.bars.map((bar) => barRow(bar, sides[bar.side])));
  node.classList.toggle('differs', row.differs === true);
  node.classList.toggle('fails', fails(row));
  node.classList.toggle('spare', isSpare);
  return node;
}

/** Lists a program's orderings. `mark` takes the row that is in the stepper. */
export function orderingList({ rows, sides, orderingTerms }) {
  const first = [...rows.slice(0, FIRST_ROWS), ...rows.filter(fails).slice(0, FIRST_FAILURES)];
  const nodes = rows.map((row) => orderingRow(row, sides, !first.includes(row) && rows.length > FIRST_ROWS + 1));
  const list = el('div.orderings', {}, nodes);
  const showAll = () => {
    list.classList.add('whole');
    more.remove();
  };
  const more = list.querySelector('.spare') !== null && el('button.more', { type: 'button', click: showAll }, `Show all ${rows.length} orderings`);
  const ran = rows.some((row) => row.bars.some((bar) => bar.interval));
  const hint = ran ? 'The most frequent first. A bar is the share of real runs, with its 95% interval.' : 'What the model predicts.';
  return {
    node: card('Orderings', hint, list, more, key(orderingTerms)),
    mark: (chosen) => nodes.forEach((node, i) => node.setAttribute('aria-current', rows[i] === chosen)),
  };
}
