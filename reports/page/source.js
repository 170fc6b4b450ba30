import { el, put } from './dom.js';

// A long source is shown a window at a time.
const WINDOW = 600;

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))`,
    String.raw`(?<string>(?<quote>['"\x60])(?:\\.|(?!\k<quote>)[^\\])*\k<quote>)`,
    String.raw`\b(?<keyword>async|await|break|case|catch|class|const|continue|do|else|export|finally|for|function|if|import|let|new|of|return|switch|throw|try|var|while|yield)\b`,
    String.raw`\b(?<number>\d[\d_.]*)`,
  ].join('|'),
  'g',
);

function highlight(line) {
  const parts = [];
  let done = 0;
  for (const match of line.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    parts.push(line.slice(done, match.index), el(`span.${kind}`, {}, match[0]));
    done = match.index + match[0].length;
  }
  return [parts, line.slice(done)];
}

/** Numbers the first line that is neither blank nor a comment. */
export function firstCode(lines = []) {
  return Math.max(lines.findIndex((line) => !/^\s*($|\/[/*]|\*|#!|<!)/.test(line)), 0) + 1;
}

/** Shows a program's lines. `point` marks one of them, counted from 1, and scrolls to it. */
export function sourceView(lines = []) {
  const node = el('div.source', { tabindex: 0, 'aria-label': 'Source' });
  // A block of a Markdown file keeps that file's line numbers.
  const first = Math.max(lines.findIndex((line) => line !== ''), 0);
  let rows = new Map();

  function draw(around) {
    const from = Math.max(first, around - WINDOW / 2);
    const shown = lines.slice(from, from + WINDOW);
    rows = new Map(shown.map((line, i) => [from + i + 1, el('div.line', { 'data-number': from + i + 1 }, highlight(line))]));
    const rest = lines.length - from - shown.length;
    put(node, [...rows.values()], rest > 0 && el('div.line.faint', {}, `(${rest} more lines)`));
  }

  function point(number) {
    node.querySelector('.current')?.classList.remove('current');
    if (!(number > 0 && number <= lines.length)) return;
    if (!rows.has(number)) draw(number);
    const row = rows.get(number);
    if (!row) return;
    row.classList.add('current');
    const top = row.offsetTop - node.scrollTop;
    if (top < 0 || top > node.clientHeight - row.offsetHeight) node.scrollTop = row.offsetTop - Math.max(node.clientHeight - row.offsetHeight, 0) / 2;
  }

  draw(0);
  return { node, point };
}

/** Shows one of a program's files at a time. `point` takes a line, and the name of its file unless that is the program's own. */
export function filesView(mainLines, others = {}) {
  const views = new Map([[undefined, sourceView(mainLines)]]);
  const node = el('div.files', {}, views.get(undefined).node);
  let shown;

  function point({ file, line }) {
    const known = line > 0 && (file === undefined || Object.hasOwn(others, file));
    if (known && file !== shown) {
      if (!views.has(file)) views.set(file, sourceView(others[file]));
      shown = file;
      put(node, file !== undefined && el('div.hint', {}, file), views.get(file).node);
    }
    views.get(shown).point(known ? line : 0);
  }

  return { node, point };
}
