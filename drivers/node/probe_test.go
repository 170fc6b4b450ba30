package node

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/drivers/drivertest"
	"evbench/runtimes"
	"evbench/timeline"
)

func TestProbeChangesNothing(t *testing.T) {
	t.Parallel()
	d := newDriver(t, "--no-warnings")
	for name, source := range map[string]string{
		"calls.js": `
			const timer = setTimeout(function named(a, b) { console.log(this === timer, a, b); }, 1, 'a', 'b');
			console.log(timer._onTimeout.name, timer.refresh() === timer, setTimeout.name, setTimeout.length, Date.now.name);
			console.log(require('timers').setTimeout === setTimeout, console.log('x'));
			setTimeout(() => {}, { valueOf() { console.log('converted'); return 1; } });`,
		"promisify.js": `
			const { promisify } = require('util');
			promisify(setTimeout)(1, 'slept').then(console.log)
				.then(() => promisify(setImmediate)('next')).then(console.log)
				.then(() => promisify(require('fs').stat)(__filename)).then((stats) => console.log(stats.isFile()))
				.then(() => require('timers/promises').setTimeout(1, 0, 'bad')).catch((error) => console.log(error.code));`,
		"arguments.js": `
			const fs = require('fs');
			for (const call of [() => setTimeout('code'), () => setImmediate(), () => setTimeout(() => {}, 1n),
				() => fs.readFile('x'), () => fs.stat({}, () => {}), () => { const { now } = performance; now(); }]) {
				try { call(); } catch (error) { console.log(error.code, error.message); }
			}`,
		"process.js": `
			console.log(process.argv.slice(1), process.execArgv, require.main === module, Object.keys(require.cache));
			console.log(process.env.EVBENCH_TRIAL, process.listenerCount('exit'), Object.keys(global), Error.stackTraceLimit);`,
		"exit.js": `
			process.on('exit', (code) => console.log('second', code));
			process.prependListener('exit', () => { console.log('first'); process.exitCode = 4; });
			setTimeout(() => process.exit(3), 1);`,
		"throw.js": `
			process.once('uncaughtException', (error) => { console.log(error.message); setImmediate(() => { throw error; }); });
			setTimeout(() => { throw new Error('oops'); }, 1);`,
		"children.js": `
			const { Worker, isMainThread } = require('worker_threads');
			const report = () => console.log(/Reflect|apply\(real/.test(String(Math.random) + Date.now) || String(Date.now));
			if (!isMainThread || process.send) report();
			else new Worker(__filename).on('exit', () => require('child_process').fork(__filename));`,
		"stdin.js":   `process.stdin.on('data', () => console.log('data')).on('end', () => console.log('end'));`,
		"replace.js": `const { log } = console; console.log = (text) => log(text.toUpperCase()); console.log('a'); console.info('b');`,
		"frozen.js":  `Object.freeze(Error); Error.prepareStackTrace = null; setTimeout(() => console.log('ran'), 1);`,
		"loader.mjs": `
			import { setTimeout as named } from 'node:timers';
			process.nextTick(() => console.log('tick'));
			Promise.resolve().then(() => console.log('promise', named === setTimeout));
			await new Promise(() => {});`,
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, name, source)
			job.Program.Args = []string{"--flag", "two words"}
			trial := run(t, d, job)[0]
			output, exit := plain(t, d, "--no-warnings", job.Program.Path, "--flag", "two words")
			if output == "" {
				t.Fatal("the program printed nothing")
			}
			expect(t, "output", printed(trial), output)
			expect(t, "exit code", trial.Exit, exit)
			expect(t, "truncated", trial.Truncated, false)
		})
	}
}

func TestMarks(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	for _, c := range []struct{ name, source, want string }{
		{"nesting.js", `setTimeout(() => { process.nextTick(console.log); setImmediate(() => console.info()); }, 1);`,
			"+timer0 (timer0 +immediate0 ) . (immediate0 . )"},
		{"interval.js", `let n = 0; const i = setInterval(() => ++n === 2 && clearInterval(i), 1);`,
			"+timer0 (timer0 ) (timer0 )"},
		{"refresh.js", `setTimeout(() => {}, 1).refresh();`, "+timer0 +timer0 (timer0 )"},
		{"throwing-call.js", `const fs = require('fs'); try { fs.stat({}, () => {}); } catch {} fs.readdir('.', () => {});`,
			"+file0 (file0 )"},
		{"throwing-callback.js", `process.on('uncaughtException', () => console.log()); require('timers').setTimeout(() => { throw 1; });`,
			"+timer0 (timer0 ) ."},
		{"nested-calls.js", `
			require('timers'); AbortSignal.timeout(1); console.table([1]); console.count(); console.group('g'); console.error();
			require('fs').appendFile(__dirname + '/out', '', () => {});`,
			"+file0 (file0 )"},
		{"promisified.js", `require('util').promisify(require('fs').stat)('.');`, "+file0 (file0 )"},
		{"sleep.mjs", `
			import { setTimeout as sleep } from 'node:timers/promises';
			import { readFile } from 'node:fs';
			await sleep(1, 0, { signal: new AbortController().signal }); await sleep(1); readFile('missing', console.log);`,
			"+sleep0 (sleep0 ) +file0 (file0 . )"},
		{"exit.js", `process.on('exit', () => { console.log(); process.exit(2); });`, "."},
	} {
		t.Run(c.name, func(t *testing.T) {
			trial := run(t, d, newJob(t, c.name, c.source))[0]
			expect(t, "marks", outline(trial.Marks), "(script0 "+c.want)
			expect(t, "in order", slices.IsSortedFunc(trial.Marks, func(a, b timeline.Mark) int { return int(a.At - b.At) }), true)
			expect(t, "sleeps watched", slices.Contains(trial.Watched, timeline.Sleep), strings.Contains(c.source, "timers") || c.name == "promisified.js")
		})
	}
}

func TestTimerSitesAndDelays(t *testing.T) {
	t.Parallel()
	for name, load := range map[string]string{"main.js": "const later = require('./later.cjs');", "main.mjs": "import later from './later.cjs';"} {
		job := newJob(t, name, load+`
			setTimeout(() => {}, 12.5);
			later('3');
			Error.stackTraceLimit = 0; [-1, NaN, Infinity].forEach((delay) => setTimeout(() => {}, delay));`)
		addFile(t, job, "later.cjs", "module.exports = (delay) => setTimeout(() => {}, delay);")
		var got []string
		var armed time.Duration
		for _, mark := range run(t, newDriver(t), job)[0].Marks {
			switch {
			case mark.Op == timeline.Arm:
				got = append(got, path.Base(mark.Place.String())+":"+mark.Asked.String())
				if mark.Index == 0 {
					armed = mark.At
				}
			case mark.Op == timeline.Enter && mark.Callback == timeline.Callback{Kind: timeline.Timer}:
				// Where the kernel ticks each millisecond, libuv reads a coarse clock that lags.
				expect(t, "waited", mark.At-armed >= 9*time.Millisecond, true)
			}
		}
		expect(t, name, strings.Join(got, " "), "line 2:12.5ms later.cjs:1:3ms line 4:0s line 4:0s line 4:0s")
	}
}

func TestReadingsAndDraws(t *testing.T) {
	t.Parallel()
	trial := runSource(t, `
		let last;
		for (let i = 0; i < 1000; i++) last = performance.now();
		console.log(last);
		console.log(Date.now());
		console.log(Math.random());`)
	number := func(line int) float64 {
		value, _ := strconv.ParseFloat(trial.Lines[line], 64)
		return value
	}
	if len(trial.Readings) != timeline.ReadingsKept+2 || len(trial.Draws) != 1 {
		t.Fatalf("got %d readings and %d draws", len(trial.Readings), len(trial.Draws))
	}
	expect(t, "last of the loop", trial.Readings[timeline.ReadingsKept], timeline.Reading{Clock: timeline.Performance, Marks: 1, Value: number(0)})
	expect(t, "wall clock", trial.Readings[timeline.ReadingsKept+1], timeline.Reading{Clock: timeline.Wall, Marks: 2, Value: number(1)})
	expect(t, "draw", trial.Draws[0], number(2))
	wall := time.UnixMilli(int64(number(1)))
	if before, after := trial.Origin.Add(trial.Marks[1].At), trial.Origin.Add(trial.Marks[2].At); wall.Before(before.Add(-2*time.Millisecond)) || wall.After(after.Add(time.Millisecond)) {
		t.Errorf("Date.now gave %v, between marks at %v and %v", wall, before, after)
	}
}

func TestRecordLimits(t *testing.T) {
	t.Parallel()
	trial := runSource(t, `for (let i = 0; i < 100001; i++) Math.random(); setTimeout(() => {});`)
	expect(t, "draws", len(trial.Draws), drivers.MaxDraws)
	expect(t, "truncated", trial.Truncated, true)

	trial = runSource(t, `const timer = setTimeout(() => {}); for (let i = 0; i < 400000; i++) timer.refresh();`)
	expect(t, "marks", len(trial.Marks), drivers.MaxMarks)
	expect(t, "truncated", trial.Truncated, true)
}

func TestDenoAndBun(t *testing.T) {
	t.Parallel()
	for _, kind := range []runtimes.Kind{runtimes.Deno, runtimes.Bun} {
		t.Run(string(kind), func(t *testing.T) {
			d := driverFor(t, drivertest.Runtime(t, kind))
			job := newJob(t, "main.js", `setTimeout(() => console.log(1, require('path').basename(__filename)), 1); process.exitCode = 3;`)
			steered, _, err := d.Steer(t.Context(), job, schedule("+timer0@0 (timer0@1 .@1 )@1"), 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, trial := range []drivers.Trial{run(t, d, job)[0], stress(t, d, job)[0], steered} {
				expect(t, "output", printed(trial)+trial.Stderr, "1 main.js")
				expect(t, "exit code", trial.Exit, 3)
				expect(t, "marks", len(trial.Marks), 5)
				expect(t, "the timer's line", trial.Marks[1].Place.Line, 1)
			}
		})
	}
}

// Deno's own way to preload a script would change each of these.
func TestTheProbeLeavesDenoAsItIs(t *testing.T) {
	t.Parallel()
	d := driverFor(t, drivertest.Runtime(t, runtimes.Deno))
	const race = `setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'));`
	for _, test := range []struct{ name, source string }{
		{"race.js", race},
		{"main.cjs", `console.log(require.main === module, process.argv[1] === __filename)`},
		{"main.mjs", `console.log(import.meta.main)`},
		{"once #1.mjs", `console.log('once'); await new Promise((resolve) => setTimeout(resolve, 1)); console.log('more')`},
		{"dies.js", `setTimeout(() => console.log('late')); console.log('once'); throw new Error('no')`},
		{"throws.js", `process.on('uncaughtException', () => console.log('caught')); console.log('once'); throw new Error('no')`},
	} {
		job := newJob(t, test.name, test.source)
		watched := run(t, d, job)[0]
		job.Unwatched = true
		plain := run(t, d, job)[0]
		expect(t, test.name, printed(watched), printed(plain))
		expect(t, test.name+"'s exit code", watched.Exit, plain.Exit)
	}
}
