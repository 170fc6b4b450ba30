// Stress trials: random stalls, and as many trials in this process as it has seeds.
const { Module } = require;
const callbacks = require('./callbacks');
const { takeOptions } = require('./options');
const { guard } = require('./leaks');
const probe = require('./probe');
const randomStalls = require('./randomStalls');
const record = require('./record');
const { holdMain, whenIdle } = require('./restart');
const shared = require('./shared');
const { spinUntil } = require('./stalls');

// Node's races turn on its 1 ms timers, so a few milliseconds reach them.
const LONGEST_STALL_MS = 4;
const stalls = (seed) => randomStalls(seed, LONGEST_STALL_MS, (ms) => spinUntil(record.now() + ms));

function repeat({ seeds, separator, budget }, runMain) {
  const { stdout, stderr, reallyExit } = process;
  const [out, err] = [stdout, stderr].map((stream) => stream.write.bind(stream));
  const isClean = guard(shared.modules, shared.words);
  const preloaded = new Set(Object.keys(Module._cache));
  const deadline = record.now() + budget;
  let made = 0;

  function start() {
    for (const file of Object.keys(Module._cache)) if (!preloaded.has(file)) delete Module._cache[file];
    callbacks.injectDelays(stalls(seeds[made++]));
    whenIdle(finish);
    record.begin();
    runMain();
  }

  // A trial counts once its separator is out. Exit code 0 says that none of them left a trace.
  function finish() {
    if (!isClean()) reallyExit(1);
    record.end();
    out(separator);
    err(separator);
    if (made < seeds.length && record.now() < deadline) start();
  }
  start();
}

const trial = takeOptions();
if (trial !== null) {
  probe.install(trial);
  if (trial.separator === undefined) {
    callbacks.injectDelays(stalls(trial.seeds[0]));
    probe.begin();
  } else {
    holdMain((runMain) => repeat(trial, runMain));
  }
}
