// Keeps what a trial prints and does, and sends it to the driver. report.go reads it.
(function ({ intercept, now, send, plan }) {
  const { apply, set, setPrototypeOf } = Reflect;
  const { stringify } = JSON;
  const { Error } = globalThis;
  const { limits } = plan;
  const { timeOrigin } = performance;
  const batchSize = 1 << 20;

  // With no prototype, a list is safe from a program that changes Array.prototype.
  function list() {
    const items = [];
    setPrototypeOf(items, null);
    return items;
  }

  const [marks, readings, draws, sites, messages] = [list(), list(), list(), list(), list()];
  const readsSinceMark = [0, 0];
  const lastReading = [0, 0];
  let deadline = Infinity;
  let markCount = 0;
  let retractable = false;
  let truncated = false;
  let stdout = '';
  let stderr = '';
  let printed = 0;
  let over = false;

  function report(fields) {
    send(stringify({ __proto__: null, trial: plan.trial, stdout, stderr, ...fields }), over);
    stdout = stderr = '';
  }

  // Firefox gives a stack only as lines of NAME@SCRIPT:LINE:COLUMN.
  const framesAsText = 'fileName' in new Error();
  function fromText(stack) {
    const frames = [...stack.matchAll(/@(http:\S+?):(\d+):(\d+)$/gm)];
    return frames.filter((frame) => frame[1] !== frames[0][1]).map((frame) => `${frame.slice(1).join('\0')}\0`).join('');
  }

  // Stacks are turned into text only now, when it can no longer delay the program.
  function timerStacks() {
    const stacks = list();
    if (framesAsText) {
      for (let i = 0; i < sites.length; i++) stacks[i] = fromText(sites[i].stack);
      return stacks;
    }
    const readable = set(Error, 'prepareStackTrace', (_, frames) => {
      const probeScript = frames[0]?.getFileName();
      let stack = '';
      for (let i = 1; i < frames.length; i++) {
        const script = frames[i].getFileName();
        if (script && script !== probeScript) stack += `${script}\0${frames[i].getLineNumber()}\0${frames[i].getColumnNumber()}\0`;
      }
      return stack;
    });
    for (let i = 0; i < sites.length; i++) stacks[i] = (readable && sites[i].stack) || '';
    return stacks;
  }

  function finish(ending) {
    if (over) return;
    over = true;
    // Stopping an endless loop lets the page run on, but that is no longer the program's doing.
    if (now() > deadline) ending = 'timedOut';
    report({ ending, marks, readings, draws, messages, stacks: timerStacks(), origin: timeOrigin, truncated });
  }

  function keepReading(clock, value) {
    if (readsSinceMark[clock]++ > limits.readings) {
      readings[lastReading[clock]] = value;
    } else if (!(truncated ||= readings.length >= 3 * limits.marks)) {
      readings[readings.length] = clock;
      readings[readings.length] = markCount;
      readings[(lastReading[clock] = readings.length)] = value;
    } else {
      readsSinceMark[clock] = 0;
    }
    return value;
  }

  function watchClock(owner, clock) {
    intercept(owner, 'now', (native, receiver, args) => keepReading(clock, apply(native, receiver, args)));
  }

  watchClock(Date, 0);
  if (!plan.unwatched) watchClock(Performance.prototype, 1);
  intercept(Math, 'random', (native) => {
    const value = native();
    if (draws.length < limits.draws) draws[draws.length] = value;
    else truncated = true;
    return value;
  });

  return {
    report,
    finish,
    isOver: () => over,
    frameTime: (value) => keepReading(1, value),
    mark(op, kind, index, site, asked) {
      const at = now();
      if (markCount === 0) deadline = at + plan.timeoutMs;
      retractable = at <= deadline && markCount < limits.marks;
      if (!retractable) {
        truncated = true;
        return;
      }
      markCount++;
      readsSinceMark[0] = readsSinceMark[1] = 0;
      marks[marks.length] = op;
      marks[marks.length] = kind;
      marks[marks.length] = index;
      marks[marks.length] = at;
      marks[marks.length] = asked > 0 && asked < Infinity ? asked : 0;
      marks[marks.length] = site ? sites.length : -1;
      if (site) sites[sites.length] = site;
    },
    message(site, wait) {
      if (messages.length >= 2 * limits.messages) return;
      messages[messages.length] = sites.length;
      messages[messages.length] = wait;
      sites[sites.length] = site;
    },
    // Takes back the last mark, of a call that then threw.
    retract() {
      if (retractable) marks.length = 6 * --markCount;
    },
    print(text) {
      if (over || now() > deadline) return;
      stdout += `${text.length > limits.output ? text.slice(0, limits.output) : text}\n`;
      printed += text.length + 1;
      if (printed > limits.output) finish('flooded');
      else if (plan.unwatched) finish('finished');
      else if (plan.eager || stdout.length > batchSize) report();
    },
    warn(text) {
      if (stderr.length < limits.stderr) stderr += `${text.slice(0, limits.stderr)}\n`;
    },
  };
})
