import { put, readData, words } from './dom.js';
import { showProgram } from './program.js';
import { showNavigation, showSummary } from './summary.js';

const report = readData('summary');
const entries = (report.programs ?? []).map((entry, i) => ({ ...entry, link: `#${i + 1}` }));
const page = document.querySelector('main');
let pressKey;

/** The address picks the view: "#3" is the third program, and anything else the summary. */
function route() {
  const index = entries.findIndex((entry) => entry.link === location.hash);
  if (index < 0) {
    pressKey = undefined;
    showSummary(page, report, entries);
  } else {
    pressKey = showProgram(page, entries[index], readData(`program-${index + 1}`));
  }
  document.title = index < 0 ? 'evbench report' : `${entries[index].name} · evbench report`;
  for (const link of document.querySelectorAll('nav a')) {
    link.setAttribute('aria-current', link.hash === (entries[index]?.link ?? ''));
  }
  scrollTo(0, 0);
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

addEventListener('hashchange', route);
addEventListener('keydown', (event) => {
  const isForUs = !(event.altKey || event.ctrlKey || event.metaKey || event.target.matches('input[type=search]'));
  if (isForUs && pressKey?.(event.key)) event.preventDefault();
});
document.getElementById('theme').addEventListener('click', switchTheme);
put(document.getElementById('overall'), words(report.headline));
showNavigation(document.querySelector('nav'), entries);
route();
