// A steered trial: the program runs as it is, with its timing bent to a schedule.
const { writeFileSync } = require('fs');
const callbacks = require('./callbacks');
const { takeOptions } = require('./options');
const { Replay } = require('./replay');
const plan = require('./plan');
const pool = require('./pool');
const probe = require('./probe');
const record = require('./record');
const warmup = require('./warmup');
const { holdMain, whenIdle } = require('./restart');
const settings = require('./settings');

function follow(schedule) {
  const replay = new Replay(schedule);
  callbacks.injectDelays(replay);
  pool.guard(replay);
  return replay;
}

// learn tells the next attempt what each thread-pool request led to.
function learn({ requestLog }, path) {
  const { write } = process.stdout;
  Object.defineProperty(process.stdout, 'write', {
    configurable: true,
    writable: true,
    value(...args) {
      if (typeof args[0] === 'string') requestLog.printed(args[0]);
      return Reflect.apply(write, this, args);
    },
  });
  return () => writeFileSync(path, JSON.stringify(requestLog.continuations));
}

function steer(trial) {
  let saveContinuations = () => {};
  pool.watch();
  probe.install(trial, () => saveContinuations());
  // Elsewhere console.log does not write through process.stdout, so it cannot be silenced.
  if (settings.runtime === 'node') warmup.warmCalls(plan.modules);

  function start(runMain) {
    const replay = follow(plan);
    if (trial.continuations) saveContinuations = learn(replay, trial.continuations);
    record.begin();
    runMain();
  }

  if (settings.runtime !== 'node') {
    start(() => {});
  } else if (plan.warmLoop) {
    holdMain((runMain) => {
      follow({ steps: warmup.steps, positions: {}, tactic: plan.tactic });
      warmup.warmLoop();
      whenIdle(() => start(runMain));
    });
  } else {
    holdMain(start);
  }
}

const trial = takeOptions();
if (trial !== null) steer(trial);
