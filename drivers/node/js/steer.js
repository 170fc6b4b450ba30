// A steered trial: the program runs as it is, with its timing bent to a schedule.
const { writeFileSync } = require('fs');
const callbacks = require('./callbacks');
const { claim } = require('./claim');
const { Course } = require('./course');
const plan = require('./plan');
const pool = require('./pool');
const probe = require('./probe');
const record = require('./record');
const rehearsal = require('./rehearsal');
const { holdMain, whenIdle } = require('./restart');
const settings = require('./settings');

function follow(schedule) {
  const course = new Course(schedule);
  callbacks.pace(course);
  pool.guard(course);
  return course;
}

// learn tells the next attempt what each thread-pool request led to.
function learn({ lineage }, path) {
  const { write } = process.stdout;
  Object.defineProperty(process.stdout, 'write', {
    configurable: true,
    writable: true,
    value(...args) {
      if (typeof args[0] === 'string') lineage.printed(args[0]);
      return Reflect.apply(write, this, args);
    },
  });
  return () => writeFileSync(path, JSON.stringify(lineage.lessons));
}

function steer(trial) {
  let saveLessons = () => {};
  pool.watch();
  probe.install(trial, () => saveLessons());
  // Elsewhere console.log does not write through process.stdout, so it cannot be silenced.
  if (settings.runtime === 'node') rehearsal.warmCalls(plan.modules);

  function start(runMain) {
    const course = follow(plan);
    if (trial.lessons) saveLessons = learn(course, trial.lessons);
    record.begin();
    runMain();
  }

  if (settings.runtime !== 'node') {
    start(() => {});
  } else if (plan.rehearse) {
    holdMain((runMain) => {
      follow({ steps: rehearsal.steps, turns: {}, tactic: plan.tactic });
      rehearsal.warmLoop();
      whenIdle(() => start(runMain));
    });
  } else {
    holdMain(start);
  }
}

const trial = claim();
if (trial !== null) steer(trial);
