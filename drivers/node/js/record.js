// The log of one process: rows of numbers, which record.go reads back.
const { openSync, writeSync } = require('fs');
const settings = require('./settings');
const { stackOf } = require('./sites');

// These numbers are shared with record.go.
const Op = {
  arm: 0, enter: 1, leave: 2, print: 3, wall: 4, performance: 5, draw: 6,
  rearm: 7, discard: 8, watched: 9, truncated: 10, origin: 11, end: 12, stack: 13, post: 14, deliver: 15,
};
const Kind = { script: 0, timer: 1, sleep: 2, immediate: 3, file: 4 };
const Column = { op: 0, kind: 1, id: 2, value: 3, asked: 4, stack: 5 };
const WIDTH = 6;

const { hrtime, cpuUsage } = process;
const { Buffer, Float64Array, Uint8Array } = global;
const wallClock = Date.now;
const rows = new Float64Array(WIDTH << 15);
const [originSeconds, originNanos] = hrtime();
const origin = originNanos - (originNanos % 1e6);

let file = '';
let descriptor = -1;
let used = 0;
let sites = [];
// stacks numbers those that have been saved, from 1.
let stacks = { __proto__: null };
let stackCount = 0;
let marks = 0;
let draws = 0;
let cpuAtStart = 0;
let ended = false;
// A trial that is killed cannot save its log, so a long one saves as it goes.
let saveAt = Infinity;
const readings = [0, 0];
const lastReading = [-1, -1];

// now is in milliseconds, and its whole part steps with the event loop's clock.
function now() {
  const time = hrtime();
  return (time[0] - originSeconds) * 1e3 + (time[1] - origin) / 1e6;
}

function cpuTime() {
  const { user, system } = cpuUsage();
  return (user + system) / 1e3;
}

function add(op, kind, id, value, asked) {
  if (used === rows.length) save();
  const row = used;
  rows[row] = op;
  rows[row + 1] = kind;
  rows[row + 2] = id;
  rows[row + 3] = value;
  rows[row + 4] = asked;
  used += WIDTH;
  return row;
}

function mark(op, kind, id, asked, site) {
  if (marks++ >= settings.maxMarks) {
    if (marks === settings.maxMarks + 1) add(Op.truncated, 0, 0, 0, 0);
    return;
  }
  readings[0] = readings[1] = 0;
  const row = add(op, kind, id, 0, asked);
  if (site !== undefined) sites[sites.length] = { row, site };
  const at = rows[row + Column.value] = now();
  if (ended || (at > saveAt && op !== Op.arm && op !== Op.enter)) {
    saveAt = at + 50;
    save();
  }
}

// note stamps an event that is no mark.
function note(op, id, site) {
  const row = add(op, 0, id, 0, 0);
  if (site !== undefined) sites[sites.length] = { row, site };
  rows[row + Column.value] = now();
}

function reading(op, value) {
  const clock = op - Op.wall;
  if (marks > settings.maxMarks) return value;
  if (readings[clock]++ > settings.readingsKept && lastReading[clock] >= 0) {
    rows[lastReading[clock] + Column.value] = value;
  } else {
    lastReading[clock] = add(op, 0, 0, value, 0);
  }
  return value;
}

function draw(value) {
  if (draws++ <= settings.maxDraws) add(draws > settings.maxDraws ? Op.truncated : Op.draw, 0, 0, value, 0);
  return value;
}

function write(bytes) {
  if (file !== '' && descriptor < 0) descriptor = openSync(file, 'w');
  if (descriptor >= 0) writeSync(descriptor, bytes, 0, bytes.length);
}

// A new stack is saved as a row with its length in bytes, and then its text. A call that Node itself made has -1.
function numberStack(stack) {
  if (stack === undefined) return -1;
  if (stacks[stack] === undefined) {
    const text = Buffer.from(stack);
    stacks[stack] = ++stackCount;
    write(new Uint8Array(new Float64Array([Op.stack, 0, 0, text.length, 0, stackCount]).buffer));
    write(text);
  }
  return stacks[stack];
}

function save() {
  try {
    for (let i = 0; i < sites.length; i++) rows[sites[i].row + Column.stack] = numberStack(stackOf(sites[i].site));
    write(new Uint8Array(rows.buffer, 0, used * 8));
  } catch {
    // The program must not see the fault. A log with no end counts as truncated.
    file = '';
    descriptor = -1;
  }
  used = 0;
  sites = [];
  lastReading[0] = lastReading[1] = -1;
}

// open forgets the warm-up's rows and says where to save the rest.
function open(path, kinds) {
  file = path;
  used = 0;
  sites = [];
  stacks = { __proto__: null };
  for (const kind of kinds) add(Op.watched, kind, 0, 0, 0);
  // The two clocks are read together so that one can be told from the other.
  add(Op.origin, 0, originSeconds * 1e3 + origin / 1e6, wallClock() - now(), 0);
}

// begin starts a trial, and returns a function that moves its start to the present.
function begin() {
  marks = draws = 0;
  ended = false;
  cpuAtStart = cpuTime();
  saveAt = now() + settings.timeout / 2;
  mark(Op.enter, Kind.script, 0, 0);
  const row = used - WIDTH;
  return () => {
    if (marks === 1) rows[row + Column.value] = now();
  };
}

// end closes a trial. Microtasks can still run after 'exit', so later marks are saved at once.
function end() {
  add(Op.end, 0, 0, now(), cpuTime() - cpuAtStart);
  ended = true;
  save();
}

const discard = (id) => add(Op.discard, 0, id, 0, 0);

module.exports = { Op, Kind, now, mark, note, reading, draw, discard, open, begin, end };
