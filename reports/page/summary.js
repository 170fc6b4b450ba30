import { badge, card, chips, el, put, remarks, words } from './dom.js';
import { recall, remember } from './memory.js';

// Long lists grow by this many rows at a time.
const BATCH = 100;
// Each report has its own filter, for as long as its tab is open. A later report must not open with failures hidden.
const FILTER = `filter ${location.pathname}`;
let query = recall('sessionStorage', FILTER);
// The link of the program on show.
let currentLink;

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

function setQuery(text) {
  query = text;
  remember('sessionStorage', FILTER, text);
  for (const box of document.querySelectorAll('input[type=search]')) box.dispatchEvent(new Event('refilter'));
}

/** A list of programs under a box that keeps those whose names have every word in it. */
function finder(programs, draw) {
  if (programs.length <= 8) return lazyList(programs, draw);
  const results = el('div.found');
  const box = el('input', { type: 'search', placeholder: 'Filter programs', 'aria-label': 'Filter programs', input: () => setQuery(box.value), refilter });
  function refilter() {
    if (box.value !== query) box.value = query;
    const wanted = query.toLowerCase().split(/\s+/);
    const matches = programs.filter((entry) => wanted.every((word) => entry.name.toLowerCase().includes(word)));
    put(results, matches.length < programs.length && el('p.hint', { role: 'status' }, `${matches.length} of ${programs.length} programs match.`), lazyList(matches, draw));
  }
  refilter();
  return [box, results];
}

function summaryRow(entry) {
  return el('div.entry', {},
    el('a.name', { href: entry.link }, badge(entry.badge), el('code', {}, entry.name)),
    el('span.faint.size', {}, entry.size),
    chips(entry.outcomes),
    remarks(entry.problems));
}

export function showNavigation(nav, programs) {
  const link = (entry) => el('a', { href: entry.link, title: entry.name, 'aria-current': entry.link === currentLink },
    badge(entry.badge), el('span', {}, el('bdi', {}, entry.name)));
  put(nav, el('a', { href: '#' }, el('span', {}, 'Summary')), finder(programs, link));
}

export function markNavigation(entry) {
  currentLink = entry?.link ?? '#';
  for (const link of document.querySelectorAll('nav a')) link.setAttribute('aria-current', link.getAttribute('href') === currentLink);
}

export function showSummary(main, summary, programs) {
  const [word, ...sentence] = summary.headline;
  const section = (title, list) => list && card(title, undefined, el('dl.terms', {},
    list.map(([term, ...meaning]) => [el('dt', {}, term.text.replace(/:$/, '')), el('dd', {}, words(meaning))])));
  put(main,
    el(`header.verdict.is-${word.tone}`, {}, el('h1', {}, badge(summary.badge), word.text), el('p', {}, words(sentence))),
    remarks(summary.warnings?.map((text) => ({ text }))),
    programs.length > 0 && card('Programs', 'Failures first, then those on which runtimes differ.', finder(programs, summaryRow)),
    section('How to read this', summary.legend),
    section('Machine and runtimes', summary.environment),
    section('Method', summary.method));
}
