// The address holds all that is on show: #program=race.js&runtime=node+20.20.2&run=1a2b3&ordering=2&step=3.
// links.go writes its first three parts.

// Browsers refuse a page that changes its address more often.
const LEAST_PAUSE_MS = 100;
let pause, pending;
// The fragment that the page shows. The address runs ahead of it between a click and its hashchange.
let shownHash;

export function readAddress() {
  pending = undefined;
  shownHash = location.hash;
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Changes the address without adding to the history, so that Back does not undo each step. */
export function replaceAddress(link) {
  pending = link;
  if (pause !== undefined || link === undefined || location.hash !== shownHash) return;
  history.replaceState(null, '', link);
  pending = undefined;
  shownHash = location.hash;
  pause = setTimeout(() => {
    pause = undefined;
    replaceAddress(pending);
  }, LEAST_PAUSE_MS);
}

export function orderingLink(sideLink, number) {
  return `${sideLink}&ordering=${number}`;
}

/** Of programs with one name, picks the one that the address's run belongs to. */
export function findProgram(entries, { program, run }) {
  const named = entries.filter((entry) => entry.key === program);
  return named.find((entry) => entry.runs.includes(run)) ?? named[0];
}

/** Gives the side's index, or -1. After the program is run again, the runtime alone finds it. */
export function findSide(sides, { runtime, run }) {
  const exact = sides.findIndex((side) => side.run === run);
  return exact >= 0 ? exact : sides.findIndex((side) => runtime === undefined || side.runtime === runtime);
}
