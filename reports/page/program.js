import { findSide, orderingLink } from './address.js';
import { badge, card, chips, el, key, put, remarks, unknownLink } from './dom.js';
import { histograms } from './histogram.js';
import { orderingList } from './orderings.js';
import { sourceView } from './source.js';
import { stepper } from './stepper.js';

/** A choice is one ordering of one side. */
function choicesOf({ rows = [], sides }) {
  const choices = rows.flatMap((row) => row.bars.filter((bar) => bar.number).map((bar) =>
    ({ row, bar, side: sides[bar.side], link: orderingLink(sides[bar.side].link, bar.number) })));
  return choices.sort((a, b) => a.bar.side - b.bar.side || a.bar.number - b.bar.number);
}

/**
 * Fills `main` with one program. `follow` shows what an address names, and says if it scrolled there.
 * `press` takes a key, and says if it used it.
 */
export function showProgram(main, entry, program) {
  const choices = choicesOf(program);
  const list = program.rows && orderingList(program);
  const steps = choices.some((choice) => choice.bar.walk) && stepper(choices, program);
  const byDefault = program.rows?.flatMap((row) => row.bars).find((bar) => bar.walk);
  put(main,
    el('a.up', { href: '#' }, '← Summary'),
    el('header.title', {}, el('h1', {}, badge(entry.badge), el('span', {}, entry.name)), chips(entry.outcomes)),
    remarks(program.problems),
    el('div.findings', {}, program.source && card('Source', undefined, sourceView(program.source).node), list?.node),
    remarks(program.notes),
    steps && steps.node,
    program.timers && card('Delays', 'From the call to its callback. Charts in one group share their scales.', histograms(program.timers), key(program.timerTerms)));

  function follow(address) {
    main.querySelector('.unknown')?.remove();
    const side = findSide(program.sides, address);
    const named = choices.find(({ bar }) => bar.side === side && String(bar.number) === address.ordering);
    const choice = named ?? choices.find(({ bar }) => bar === byDefault);
    list?.mark(named?.row);
    const hasStep = !steps || steps.open(choice, named ? address : {});
    if (side < 0) main.prepend(unknownLink(`result of this program for ${address.runtime}`));
    else if (address.ordering !== undefined && !named) main.prepend(unknownLink(`ordering ${address.ordering} of this program`));
    else if (!hasStep) steps.node.prepend(unknownLink(`step ${address.step} in this ordering`));
    if (!named) return false;
    const target = steps ? steps.node : main.querySelector('.ordering[aria-current=true]');
    if (!target.contains(document.activeElement)) target.focus({ preventScroll: true });
    target.scrollIntoView();
    return true;
  }

  return { follow, press: (pressed) => steps && steps.press(pressed) };
}
