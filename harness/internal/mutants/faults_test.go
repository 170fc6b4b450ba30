package mutants

// A model that is only too loose, as with readFile in one trip, allows all that really happens, so no
// trial can refute it. The tests of the models hold their sets exactly.

var nodeMutants = []mutant{
	{name: "microtasks-before-ticks", seed: 366, edits: []edit{
		after("node/ticks.go", "for l.hasTicks() {", "l.runMicrotasks()"),
	}},
	{name: "microtasks-between-ticks", seed: 961, edits: []edit{
		before("node/ticks.go", "tick := l.ticks[0]", "if ticked {\nl.runMicrotasks()\n}\nticked = true"),
		{"node/ticks.go", "for len(l.ticks) > 0 {", "for ticked := false; len(l.ticks) > 0; {"},
	}},
	{name: "ticks-first-in-a-module", example: "node-module-entry.mjs", edits: []edit{
		{"node/loop.go", "if l.Program.Module {", "if l.Program.Module && !BROKEN {"},
	}},
	{name: "check-before-poll", example: "node-port-limit.js", edits: []edit{
		without("node/loop.go", "l.runImmediates()"),
		before("node/loop.go", "l.poll()", "l.runImmediates()"),
	}},
	{name: "closing-before-check", example: "node-closing-phase.js", edits: []edit{
		without("node/loop.go", "l.runClosing()"),
		before("node/loop.go", "for pass := 0;", "l.runClosing()"),
	}},
	{name: "closing-first-in-first-out", example: "node-closing-phase.js", edits: []edit{
		before("node/loop.go", "for i := len(batch) - 1;", "for i := range len(batch) / 2 {\nbatch[i], batch[len(batch)-1-i] = batch[len(batch)-1-i], batch[i]\n}"),
	}},
	{name: "no-ticks-between-timers", seed: 223, edits: []edit{
		{"node/timerphase.go", "p.owesDrain = !returned", "p.owesDrain = !returned || BROKEN"},
	}},
	{name: "no-ticks-between-immediates", example: "06-ticks-between-phases.js", edits: []edit{
		{"node/immediates.go", "!l.Has(ticksBetweenCallbacks)", "!l.Has(ticksBetweenCallbacks) || BROKEN"},
	}},
	{name: "new-immediates-join-the-batch", seed: 325, edits: []edit{
		before("node/immediates.go", "next := q.running[0]", "defer l.runImmediates()"),
	}},
	{name: "no-timer-lists", example: "node-timer-lists.js", edits: []edit{
		after("node/timers.go", "t.key = t.delay", "t.key = -time.Duration(1 + len(l.timers.all))"),
	}},
	{name: "no-1ms-floor", seed: 183, edits: []edit{
		before("node/timers.go", "if asked >= 1 &&", "t.delay = 0"),
	}},
	{name: "interval-restarts-after-its-callback", seed: 664, edits: []edit{
		before("node/timerphase.go", "l.timers.insert(t, start)", "start = l.Clock.Read()"),
	}},
	{name: "unref-does-nothing", seed: 325, edits: []edit{
		without("node/immediates.go", "l.immediates.setRef(target, args.At(1).True())"),
	}},
	{name: "rejections-before-microtasks", seed: 448, edits: []edit{
		before("node/ticks.go", "for l.VM.HasJobs() {", "l.reportRejections()"),
	}},
}

var browserMutants = []mutant{
	{name: "no-nesting-clamp", example: "browser-nesting-clamp.js", edits: []edit{
		without("browser/timers.go", "t.delay = max(t.delay, clamp)"),
	}},
	{name: "clamp-from-the-second-timer", example: "browser-nesting-clamp.js", edits: []edit{
		{"browser/timers.go", "if t.nesting > maxNesting {", "if t.nesting > maxNesting || BROKEN && t.nesting > 1 {"},
	}},
	{name: "a-1ms-floor", example: "browser-message-is-a-task.js", edits: []edit{
		before("browser/timers.go", "if t.delay >= preciseBelow {", "t.delay = max(t.delay, time.Millisecond)"),
	}},
	{name: "no-checkpoint-between-listeners", example: "browser-real-click.html", edits: []edit{
		before("browser/loop.go", "p.invoke(&step)", "p.report(p.x.Call(p.source, &step))\ncontinue"),
	}},
	{name: "priorities-ignored", example: "browser-task-priorities.js", edits: []edit{
		before("browser/scheduling.go", "switch p.vm.Text(name) {", "return normal"),
	}},
	{name: "yield-goes-to-the-back", example: "browser-task-priorities.js", edits: []edit{
		without("browser/scheduling.go", "t.priority++"),
	}},
}
