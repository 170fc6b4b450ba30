import { badge, card, chips, el, put, remarks, words } from './dom.js';

// Long lists grow by this many rows at a time.
const BATCH = 100;

/** Lists items, drawing more of them whenever the end comes into view. */
function lazyList(items, draw) {
  const end = el('div.end');
  const list = el('div.list', {}, end);
  let drawn = 0;
  const observer = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) grow();
  });
  function grow() {
    end.before(...items.slice(drawn, drawn + BATCH).map(draw));
    drawn += BATCH;
    // Observing afresh reports an end that is still in view, as on a tall screen.
    observer.disconnect();
    if (drawn < items.length) observer.observe(end);
  }
  grow();
  return list;
}

/** A list of programs under a box that filters it by name. */
function finder(programs, draw) {
  const results = el('div.found');
  const show = (query) => {
    const matches = programs.filter((entry) => entry.name.toLowerCase().includes(query.toLowerCase()));
    put(results, matches.length > 0 ? lazyList(matches, draw) : el('p.hint', {}, 'No program matches.'));
  };
  show('');
  const box = { type: 'search', placeholder: 'Filter programs', 'aria-label': 'Filter programs', input: (event) => show(event.target.value) };
  return [programs.length > 8 && el('input', box), results];
}

function summaryRow(entry) {
  return el('a.entry', { href: entry.link },
    el('span.name', {}, badge(entry.badge), el('code', {}, entry.name)),
    el('span.faint.size', {}, entry.size),
    chips(entry.outcomes),
    remarks(entry.problems));
}

export function showNavigation(nav, programs) {
  const link = (entry) => el('a', { href: entry.link, title: entry.name, 'aria-current': entry.link === location.hash },
    badge(entry.badge), el('span', {}, entry.name));
  put(nav, el('a', { href: '#' }, el('span', {}, 'Summary')), finder(programs, link));
}

export function showSummary(main, summary, programs) {
  const [word, ...sentence] = summary.headline;
  const section = (title, list) => list && card(title, undefined, el('dl.terms', {},
    list.map(([term, ...meaning]) => [el('dt', {}, term.text.replace(/:$/, '')), el('dd', {}, words(meaning))])));
  put(main,
    el(`header.verdict.is-${word.tone}`, {}, el('h1', {}, badge(summary.badge), word.text), el('p', {}, words(sentence))),
    remarks(summary.warnings),
    programs.length > 0 && card('Programs', 'Failures first, then those on which runtimes differ.', finder(programs, summaryRow)),
    section('How to read this', summary.legend),
    section('Machine and runtimes', summary.environment),
    section('Method', summary.method));
}
