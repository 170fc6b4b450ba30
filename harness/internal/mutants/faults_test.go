package mutants

// A model that is only too loose, as with readFile in one trip, allows all that really happens, so no
// trial can refute it. The tests of the models hold their sets exactly.

var nodeMutants = []mutant{
	{name: "microtasks-before-ticks", program: "testdata/ticks-and-microtasks.js", edits: []edit{
		after("node", "for l.hasTicks() {", "l.runMicrotasks()"),
	}},
	{name: "microtasks-between-ticks", program: "testdata/ticks-and-microtasks.js", edits: []edit{
		before("node", "tick := l.ticks[0]", "if ticked {\nl.runMicrotasks()\n}\nticked = true"),
		{"node", "for len(l.ticks) > 0 {", "for ticked := false; len(l.ticks) > 0; {"},
	}},
	{name: "ticks-first-in-a-module", program: examples + "node-module-entry.mjs", edits: []edit{
		{"node", "if l.Program.Module {", "if l.Program.Module && !BROKEN {"},
	}},
	{name: "check-before-poll", program: examples + "node-port-limit.js", edits: []edit{
		without("node", "l.runImmediates()"),
		before("node", "l.poll()", "l.runImmediates()"),
	}},
	{name: "closing-before-check", program: examples + "node-closing-phase.js", edits: []edit{
		without("node", "l.runClosing()"),
		before("node", "for pass := 0;", "l.runClosing()"),
	}},
	{name: "closing-first-in-first-out", program: examples + "node-closing-phase.js", edits: []edit{
		before("node", "for i := len(batch) - 1;", "for i := range len(batch) / 2 {\nbatch[i], batch[len(batch)-1-i] = batch[len(batch)-1-i], batch[i]\n}"),
	}},
	{name: "no-ticks-between-timers", program: "testdata/tick-between-timers.js", edits: []edit{
		{"node", "p.owesDrain = !returned", "p.owesDrain = !returned || BROKEN"},
	}},
	{name: "no-ticks-between-immediates", program: examples + "06-ticks-between-phases.js", edits: []edit{
		{"node", "!l.Has(ticksBetweenCallbacks)", "!l.Has(ticksBetweenCallbacks) || BROKEN"},
	}},
	{name: "new-immediates-join-the-batch", program: "testdata/unreferenced-immediate.js", edits: []edit{
		before("node", "next := q.running[0]", "defer l.runImmediates()"),
	}},
	{name: "no-timer-lists", program: examples + "node-timer-lists.js", edits: []edit{
		after("node", "t.key = t.delay", "t.key = -time.Duration(1 + len(l.timers.all))"),
	}},
	{name: "no-1ms-floor", program: "testdata/zero-shares-a-list.js", edits: []edit{
		before("node", "if asked >= 1 &&", "t.delay = 0"),
	}},
	{name: "interval-restarts-after-its-callback", program: "testdata/interval-overruns.js", edits: []edit{
		before("node", "if t.repeats && !t.cleared", "start = l.Clock.Read()"),
	}},
	{name: "unref-does-nothing", program: "testdata/unreferenced-immediate.js", edits: []edit{
		without("node", "l.immediates.setRef(target, refed.True())"),
	}},
	{name: "rejections-before-microtasks", program: "testdata/caught-in-a-microtask.js", edits: []edit{
		before("node", "for l.VM.HasJobs() {", "l.reportRejections()"),
	}},
	// A replay could pass these two off as stalls.
	{name: "module-entry-of-other-releases", program: "testdata/overdue-in-a-module.mjs", edits: []edit{
		{"node", "!l.Has(moduleEntryBeforeLoop)", "l.Has(moduleEntryBeforeLoop) == BROKEN"},
	}},
	{name: "counting-takes-too-long", program: "testdata/short-counting-loop.js", edits: []edit{
		before("execution", "x.Spend(nominal,", "nominal *= 10_000"),
	}},
	// Only the delay shows this one.
	{name: "timers-due-too-soon", program: "testdata/lone-timer.js", trials: 10, edits: []edit{
		after("node", "t.key = t.delay", "t.delay /= 100"),
	}},
}

var browserMutants = []mutant{
	{name: "no-nesting-clamp", program: examples + "browser-nesting-clamp.js", edits: []edit{
		without("browser", "t.delay = max(t.delay, clamp)"),
	}},
	{name: "clamp-from-the-second-timer", program: examples + "browser-nesting-clamp.js", edits: []edit{
		{"browser", "return t.nesting > maxNesting", "return BROKEN && t.nesting > 1 || t.nesting > maxNesting"},
	}},
	{name: "a-1ms-floor", program: examples + "browser-message-is-a-task.js", edits: []edit{
		before("browser", "if t.delay >= preciseBelow {", "t.delay = max(t.delay, time.Millisecond)"),
	}},
	{name: "no-checkpoint-between-listeners", program: examples + "browser-real-click.html", edits: []edit{
		before("browser", "a.invoke(&step)", "a.report(a.x.Call(a.source, &step))\ncontinue"),
	}},
	{name: "priorities-ignored", program: examples + "browser-task-priorities.js", edits: []edit{
		after("browser", "func priorityNamed(name string) scheduler.Priority {", "return scheduler.Normal"),
	}},
	{name: "yield-goes-to-the-back", program: examples + "browser-task-priorities.js", edits: []edit{
		without("browser", "t.Priority++"),
	}},
	// The model can follow each trial of these two, but only by an assumption that it calls rare.
	{name: "due-timers-never-pass-a-queued-task", program: "testdata/due-timers-and-a-message.js", trials: 12, edits: []edit{
		{"browser", "return q.starvation >= maxStarvation", "return BROKEN || q.starvation >= maxStarvation"},
	}},
	{name: "due-timers-always-pass-a-queued-task", program: "testdata/due-timers-and-a-message.js", trials: 12, edits: []edit{
		{"browser", "q.starvation++", "if !BROKEN {\nq.starvation++\n}"},
	}},
}

// everyLineTwice is a fault that any program shows, so the fuzzer finds it whatever its generator makes.
var everyLineTwice = mutant{name: "every-line-twice", edits: []edit{
	before("execution", `x.print(text + "\n")`, `x.print(text + "\n")`),
}}
