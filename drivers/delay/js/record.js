// The record of one thread. Each line is written at once, because a failing process may end at any moment.
const { openSync, writeSync } = require('fs');
const plan = require('./plan');

// Fake clocks replace these later.
const { hrtime } = process;
const { stringify } = JSON;

// now is in milliseconds on a clock that all processes share.
function now() {
  const [seconds, nanoseconds] = hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}

const file = openSync(`${plan.folder}/${process.pid}-${hrtime().join('-')}.log`, 'a');

function log(record, at = now()) {
  record.at = at;
  try {
    writeSync(file, stringify(record) + '\n');
  } catch {
    // The program closed the descriptor. The rest of its run goes unrecorded, but must not fail for that.
  }
}

module.exports = { log, now };
