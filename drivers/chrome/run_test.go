package chrome

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/programs"
)

func TestTrialWaitsForItsLastLine(t *testing.T) {
	for _, test := range []struct{ name, source, want string }{
		{"nothing", ``, ``},
		{"timer armed by a microtask", `setTimeout(async () => { await 0; setTimeout(log, 20, 'late') })`, `late`},
		{"interval", `let n = 0; const id = setInterval(() => { log(++n); if (n === 2) clearTimeout(String(id)) }, 5)`, `1|2`},
		{"cleared timer", `clearInterval(setTimeout(log, 1e6)); setTimeout(''); log('a')`, `a`},
		{"string handler", `setTimeout('log("text")', 5)`, `text`},
		{"frames", `cancelAnimationFrame(requestAnimationFrame(log)); requestAnimationFrame(() => requestAnimationFrame(() => log('f')))`, `f`},
		{"idle", `cancelIdleCallback(requestIdleCallback(log)); requestIdleCallback(() => log('idle'), { timeout: 500 })`, `idle`},
		{"delayed task", `scheduler.postTask(() => 7, { delay: 30 }).then(log)`, `7`},
		{"aborted task", `const c = new TaskController(); scheduler.postTask(log, { delay: 1e6, signal: c.signal }).catch((e) => log(e.name)); setTimeout(() => c.abort(), 5)`, `AbortError`},
		{"refused task", `scheduler.postTask(log, { priority: 'none' }).catch((e) => log(e.name))`, `TypeError`},
		{"background yields", `scheduler.postTask(async () => { for (let i = 0; i < 9; i++) await scheduler.yield(); log('y') }, { priority: 'background' })`, `y`},
		{"timeout signal", `AbortSignal.timeout(30).onabort = () => log('abort')`, `abort`},
		{"window messages", `onmessage = ({ data }) => data < 200 ? postMessage(data + 1) : log(data); postMessage(0)`, `200`},
		{"channels", `(function hop(n) { const c = new MessageChannel(); c.port1.onmessage = () => n < 200 ? hop(n + 1) : log(n); c.port2.postMessage(0) })(0)`, `200`},
		{"broadcasts", `const [a, b, c] = [1, 2, 3].map(() => new BroadcastChannel('x')); a.onmessage = () => log('back'); b.onmessage = () => b.postMessage(1); a.postMessage(0); c.close()`, `back`},
		{"fetch", `fetch('/slow?q=1').then((r) => { log(r.status, r.headers.get('content-type')); return r.json() }).then(log)`, `200 application/json|{ id: 1 }`},
		{"aborted fetch keeps its tick", `const c = new AbortController(); fetch('/slow', c).catch(() => log('a')); c.abort(); queueMicrotask(() => log('b'))`, `a|b`},
		{"streamed body", `fetch('/slow').then(async (r) => { for await (const part of r.body) log(part.length) })`, `8`},
		{"request", `const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.send(); x.open('GET', '/slow'); x.onreadystatechange = () => x.readyState === 4 && log(x.response); x.send()`, `{"id":1}`},
		{"dynamic import", `import('./lib.mjs').then((lib) => log(lib.value))`, `42`},
		{"slow import", `import('/late.js').then(() => import('./lib.mjs')).then((lib) => log(lib.value))`, `42`},
		{"slow import in the quiet period", `Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60).value.then(() => import('/late.js')).then(() => log('late'))`, `late`},
		{"load", `onload = () => log('load'); addEventListener('DOMContentLoaded', () => log('ready'))`, `ready|load`},
		{"rejection events", `const p = Promise.reject(); onunhandledrejection = (e) => { e.preventDefault(); setTimeout(() => p.catch(() => {})) }; onrejectionhandled = () => log('handled')`, `handled`},
		{"animation", `document.body.animate({ opacity: [0, 1] }, 400).finished.then(() => log('done'))`, `done`},
		{"frozen built-ins", `Object.freeze(Error); setTimeout(log, 0, 'a')`, `a`},
		{"dialogs", `log(alert('a'), confirm('b'), prompt('c'))`, `undefined false null`},
		{"navigation", `history.back(); location.reload(); setTimeout(log, 20, 'stayed')`, `stayed`},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			program := save(t, "a.js", "var { log } = console;"+test.source, "lib.mjs", "export const value = 42")
			program.URLs = []programs.URL{{Path: "/slow", Takes: 30 * time.Millisecond, Body: `{"id":1}`}, {Path: "/late.js", Takes: 400 * time.Millisecond}}
			trial := runOnce(t, program)
			wantLines(t, trial, test.want)
			if trial.Exit != 0 {
				t.Errorf("exit %d: %s", trial.Exit, trial.Stderr)
			}
		})
	}
}

func TestTrialWaitsForAWorkerAndSaysWhatItCannotFollow(t *testing.T) {
	// Each worker is silent for longer than the two quiet periods that would end the trial.
	for name, worker := range map[string]string{
		"timer": `clearInterval(setInterval(() => {}, 5)); setTimeout(postMessage, 900, 'reply')`,
		"busy":  `onmessage = () => { for (const end = Date.now() + 900; Date.now() < end; ); postMessage('reply'); close() }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			trial := runOnce(t, save(t, "a.js", `const w = new Worker('w.js'); w.onmessage = (e) => console.log(e.data); w.postMessage(0)`, "w.js", worker))
			wantLines(t, trial, "reply")
			if trial.CutShort != "new Worker" {
				t.Errorf("cut short by %q", trial.CutShort)
			}
		})
	}
	if trial := runOnce(t, save(t, "a.js", `import('./a.js')`)); trial.CutShort != "" {
		t.Errorf("the server sees an import to its end, but got %q", trial.CutShort)
	}
}

func TestExitCode(t *testing.T) {
	for _, test := range []struct {
		source, stderr string
		exit           int
	}{
		{`setTimeout(() => { throw new RangeError('boom') })`, "RangeError: boom", 1},
		{`Promise.reject('no')`, "no", 1},
		{`let let`, "SyntaxError", 1},
		{`(function f() { f() })()`, "Maximum call stack", 1},
		{`fetch('/absent').then((r) => r.json())`, "Not found: /absent", 1},
		{`fetch('/a.js', { signal: AbortSignal.abort('stop') })`, "stop", 1},
		{`(async () => { try { await fetch('/a.js', { signal: AbortSignal.abort() }) } catch {} })()`, "", 0},
		{`onerror = () => true; throw 1`, "", 0},
		{`console.error('%d bad', 2); console.assert(false, 'why')`, "2 bad\nAssertion failed: why\n", 0},
	} {
		trial := runOnce(t, save(t, "a.js", test.source))
		if trial.Exit != test.exit || !strings.Contains(trial.Stderr, test.stderr) || len(trial.Lines) > 0 || len(trial.Marks) == 0 {
			t.Errorf("%s: got %+v", test.source, trial)
		}
	}
}

func TestConsole(t *testing.T) {
	trial := runOnce(t, save(t, "a.js", `
		const state = { n: 1 };
		console.log(state); state.n++;
		console.group('组'); console.info('a\nb'); console.groupEnd();
		console.count(); console.count(); console.countReset(); console.count();
		console.dir({ a: { b: 1 } }, { depth: 0 });
		console.log();
		const { log } = console;
		console.log = (text) => log('>', text);
		console.log('replaced');
		Array.prototype.toJSON = Object.prototype.toJSON = () => 0;
		console.time('t'); console.timeEnd('t');`))
	last := len(trial.Lines) - 1
	if _, err := fmt.Sscanf(trial.Lines[last], "t: %fms", new(float64)); err != nil {
		t.Errorf("%q: %v", trial.Lines[last], err)
	}
	trial.Lines = trial.Lines[:last]
	wantLines(t, trial, "{ n: 1 }|组|  a|  b|default: 1|default: 2|default: 1|{ a: [Object] }||> replaced")
}

func TestProbeLeavesTheLoopAlone(t *testing.T) {
	wantLines(t, runOnce(t, save(t, "a.js", `#!/usr/bin/env node
		/* a comment */ 'use strict';
		console.log((function () { return this; })(), setTimeout.name, setTimeout.length, document.scripts.length);
		console.log(setTimeout(function () { console.log(this === window, setTimeout(() => {})); }));
		Promise.resolve().then(() => console.log('microtask'));`)),
		"undefined setTimeout 1 1|1|microtask|true 2")
}

func TestModuleWithImports(t *testing.T) {
	program := save(t, "主 #1.mjs", `import './sub/lib.js'; await null; console.log(this, import.meta.url.length > 0)`,
		"sub/lib.js", `AbortSignal.timeout(20).onabort = () => console.log('from the import')`)
	wantLines(t, runOnce(t, program), "undefined true|from the import")
}

func TestPageKeepsItsMarkupAndLines(t *testing.T) {
	trial := runOnce(t, save(t, "a.html", `<!doctype html><title>页</title>
		<script type="application/json" id="data">[1]</script>
		<script>console.log(document.title, data.text, document.compatMode);
		setTimeout(() => {});</script>
		<script src="app.js"></script>`, "app.js", `console.log(document.scripts.length)`))
	wantLines(t, trial, "页 [1] CSS1Compat|3")
	if arm := trial.Marks[2]; arm.Place.Line != 4 {
		t.Errorf("the timer is on line 4, not %+v", arm)
	}
}

func TestNoStateReachesTheNextTrial(t *testing.T) {
	for _, source := range []string{
		`console.log(Boolean(window.name || window.seen)); window.name = window.seen = 'x'`,
		`console.log(Boolean(localStorage.a || sessionStorage.a || document.cookie)); localStorage.a = sessionStorage.a = document.cookie = 'a=1'`,
	} {
		for _, trial := range runJob(t, drivers.Job{Program: save(t, "a.js", source), Trials: 3, Timeout: patience}) {
			wantLines(t, trial, "false")
		}
	}
}

func TestNoMouseMovesUnasked(t *testing.T) {
	program := save(t, "main.js", `document.body.innerHTML = '<p style="position: fixed; inset: 0; margin: 0">';
		addEventListener('mouseover', () => console.log('hover')); setTimeout(() => console.log('done'), 60)`)
	for _, trial := range runJob(t, drivers.Job{Program: program, Trials: 8, Timeout: patience}) {
		wantLines(t, trial, "done")
	}
}

func TestJobsAtOnceGetTheirOwnTrials(t *testing.T) {
	var jobs sync.WaitGroup
	for i := range 4 {
		job := drivers.Job{Program: save(t, "a.js", fmt.Sprintf("setTimeout(console.log, %d, %d)", 10*i, i)), Trials: 6, Timeout: patience}
		driver := sharedDriver(t)
		jobs.Go(func() {
			made := 0
			err := driver.Run(t.Context(), job, func(trial drivers.Trial) {
				made++
				wantLines(t, trial, fmt.Sprint(i))
			})
			if err != nil || made != job.Trials {
				t.Errorf("%d trials, error %v", made, err)
			}
		})
	}
	jobs.Wait()
}

func BenchmarkRun(b *testing.B) {
	program := save(b, "a.js", `setTimeout(() => console.log('a')); setTimeout(() => console.log('b'), 1)`)
	runOnce(b, program)
	b.ResetTimer()
	runJob(b, drivers.Job{Program: program, Trials: b.N, Timeout: patience})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "trials/s")
}
