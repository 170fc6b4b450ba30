// The lines that a failed strict assertion shows, each behind '+', '-' or ' '.

// Node leaves out some of a longer run of equal lines, and cuts off a longer diff, by rules that vary.
const MOST_EQUAL = 5;
const MOST_LINES = 40;

// The longer of two lines that differ at most in a final comma.
const common = (a, b) => (a === b || a === `${b},` ? a : b === `${a},` && b);

// Up to Node 20: the ends are matched, and the rest compared line against line.
function byPosition(actual, expected) {
  const ending = [];
  while (actual.length > 0 && actual.at(-1) === expected.at(-1)) {
    ending.unshift(`  ${actual.pop()}`);
    expected.pop();
  }
  const rows = [];
  const owed = [];
  let equal = 0;
  for (let i = 0; i < Math.max(actual.length, expected.length); i++) {
    const shared = i in actual && i in expected && common(actual[i], expected[i]);
    // From the third equal line on, Node shows one side's as it is.
    const side = i + 1 in actual || !(i + 1 in expected) ? actual : expected;
    equal = shared ? equal + 1 : 0;
    if (shared) rows.push(...owed.splice(0), `  ${equal > 2 ? side[i] : shared}`);
    if (!shared && i in actual) rows.push(`+ ${actual[i]}`);
    if (!shared && i in expected) owed.push(`- ${expected[i]}`);
  }
  rows.push(...owed);
  const elides = ending.length >= MOST_EQUAL || equal > 2;
  return elides ? undefined : [...rows, ...ending];
}

// Myers's shortest edit. Each round holds, for each diagonal, the path that gets furthest with one more change.
function byShortestEdit(actual, expected) {
  const slide = (x, y, rows) => {
    const shared = x in actual && y in expected && common(actual[x], expected[y]);
    return shared ? slide(x + 1, y + 1, [...rows, `  ${shared}`]) : { x, y, rows };
  };
  const extend = (adding, dropping) => (!adding || adding.x < dropping?.x
    ? slide(dropping.x, dropping.y + 1, [...dropping.rows, `- ${expected[dropping.y]}`])
    : slide(adding.x + 1, adding.y, [...adding.rows, `+ ${actual[adding.x]}`]));
  for (let paths = [slide(0, 0, [])]; ; paths = [undefined, ...paths].map((before, i, all) => extend(before, all[i + 1]))) {
    const finished = paths.find(({ x, y }) => x >= actual.length && y >= expected.length);
    if (finished) return finished.rows;
  }
}

// Takes two texts that differ. Gives undefined where Node would shorten the diff.
module.exports = (actual, expected) => {
  const sides = [actual.split('\n'), expected.split('\n')];
  if (sides[0].length + sides[1].length > MOST_LINES) return undefined;
  const rows = (host.has('shortestAssertionDiff') ? byShortestEdit : byPosition)(...sides);
  return !rows || rows.map((row) => row[0]).join('').includes(' '.repeat(MOST_EQUAL + 1)) ? undefined : rows.join('\n');
};
