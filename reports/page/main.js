import { findProgram, readAddress } from './address.js';
import { put, readData, unknownLink, words } from './dom.js';
import { recall, remember } from './memory.js';
import { showProgram } from './program.js';
import { markNavigation, showNavigation, showSummary } from './summary.js';

const report = readData('summary');
const entries = report.programs ?? [];
const page = document.querySelector('main');
// The program on show, and what showProgram returned for it.
let shownEntry, shownView;

function route() {
  const address = readAddress();
  const entry = findProgram(entries, address);
  if (!entry) {
    shownView = undefined;
    showSummary(page, report, entries);
    if (location.hash !== '') page.prepend(unknownLink(address.program === undefined ? `page ${location.hash}` : `program ${address.program}`));
  } else if (entry !== shownEntry) {
    shownView = showProgram(page, entry, readData(`program-${entries.indexOf(entry) + 1}`));
  }
  shownEntry = entry;
  document.title = entry ? `${entry.name} · evbench report` : 'evbench report';
  markNavigation(entry);
  if (!shownView?.follow(address)) scrollTo(0, 0);
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
  remember('localStorage', 'theme', style.colorScheme);
}

addEventListener('hashchange', () => {
  route();
  if (!page.contains(document.activeElement)) page.focus({ preventScroll: true });
});
// A link to the present address fires no hashchange.
addEventListener('click', (event) => {
  if (!event.defaultPrevented && event.target.closest('a')?.href === location.href) route();
});
addEventListener('keydown', (event) => {
  const isForUs = !(event.altKey || event.ctrlKey || event.metaKey || event.target.matches('input[type=search], select'));
  if (isForUs && shownView?.press(event.key)) event.preventDefault();
});
document.getElementById('skip').addEventListener('click', (event) => {
  event.preventDefault();
  page.focus();
});
document.getElementById('theme').addEventListener('click', switchTheme);
document.documentElement.style.colorScheme = recall('localStorage', 'theme');
history.scrollRestoration = 'manual';
put(document.getElementById('overall'), words(report.headline));
showNavigation(document.querySelector('nav'), entries);
route();
