// Brackets the callbacks that the timeline knows. The numbers match ops and kinds in report.go.
(function ({ intercept, record, pace, work }) {
  const { apply } = Reflect;
  const { Error, eval: evaluate } = globalThis;
  const [ARM, ENTER, LEAVE] = [0, 1, 2];
  const [TIMER, FRAME, IDLE, TASK] = [1, 2, 3, 4];
  const registered = [0, 0, 0, 0, 0];

  function mark(op, kind, index) {
    pace.before(op, kind, index);
    record.mark(op, kind, index);
    pace.after(op);
  }

  // Calls a native function with a bracketed callback in place of args[0].
  function register(kind, native, receiver, args, onLeave, site, asked) {
    const index = registered[kind];
    const callback = args[0];
    if (typeof callback === 'function') {
      args[0] = function (...values) {
        mark(ENTER, kind, index);
        if (kind === FRAME) record.frameTime(values[0]);
        try {
          return apply(callback, this, values);
        } finally {
          mark(LEAVE, kind, index);
          onLeave();
        }
      };
    }
    pace.before(ARM, kind, index);
    record.mark(ARM, kind, index, site, asked);
    try {
      const result = apply(native, receiver, args);
      registered[kind]++;
      pace.after(ARM);
      return result;
    } finally {
      if (registered[kind] === index) record.retract();
    }
  }

  // A family of callbacks that share their ids, each holding the trial open until it is over.
  function family(kind, ...cancellers) {
    const releases = { __proto__: null };
    const release = (id) => {
      releases[id]?.();
      delete releases[id];
    };
    for (const name of cancellers) {
      intercept(window, name, (native, receiver, args) => {
        if (args.length > 0) args[0] |= 0;
        apply(native, receiver, args);
        release(args[0]);
      });
    }
    return (native, receiver, args, repeats, site, asked) => {
      const id = register(kind, native, receiver, args, () => repeats || release(id), site, asked);
      if (id) releases[id] = work.hold();
      return id;
    };
  }

  const startTimer = family(TIMER, 'clearTimeout', 'clearInterval');
  for (const name of ['setTimeout', 'setInterval']) {
    intercept(window, name, (native, receiver, args) => {
      if (args.length === 0) return apply(native, receiver, args);
      if (typeof args[0] !== 'function') {
        const code = `${args[0]}`;
        args[0] = code && (() => evaluate(code));
      }
      // Converted once, here, because valueOf may have effects.
      const asked = (args[1] = +args[1]);
      return startTimer(native, receiver, args, name === 'setInterval', new Error(), asked);
    });
  }

  const startFrame = family(FRAME, 'cancelAnimationFrame');
  intercept(window, 'requestAnimationFrame', (native, receiver, args) => startFrame(native, receiver, args, false, new Error()));
  const startIdle = family(IDLE, 'cancelIdleCallback');
  intercept(window, 'requestIdleCallback', (native, receiver, args) => startIdle(native, receiver, args, false, new Error()));

  intercept(window.Scheduler?.prototype, 'postTask', (native, receiver, args) => {
    // A task that is refused or aborted never runs, and only its promise says so.
    const delay = +args[1]?.delay || 0;
    const signal = args[1]?.signal;
    let ran = false;
    const result = register(TASK, native, receiver, args, () => {
      ran = true;
      work.noteActivity();
    }, new Error());
    work.expect(delay, () => ran || signal?.aborted);
    return result;
  });
})
