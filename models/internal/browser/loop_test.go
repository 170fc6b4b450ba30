package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"evbench/models"
	"evbench/timeline"
)

func TestTasks(t *testing.T) {
	checkPairs(t, map[string]pair{
		"a zero timer is queued at once": {script(`setTimeout(say('1'), 1); setTimeout(say('0'))`), "0 1", "1 0"},
		"a port's second message waits": {
			script(`const c = new MessageChannel(); c.port1.onmessage = (e) => log(e.data); c.port2.postMessage(1); c.port2.postMessage(2); setTimeout(say('t'))`),
			"1 t 2", "1 2 t"},
		"three due timers pass a message": {
			script(`onmessage = say('m'); setTimeout(() => { for (let i = 0; i < 5; i++) setTimeout(() => { log(i); i || postMessage(0) }, 1); busy(3) }, 50)`),
			"0 1 2 3 m 4", "0 1 2 3 4 m"},
		"leeway ends after 8 ms": {script(`setTimeout(say('40'), 40); setTimeout(() => setTimeout(say('50'), 30), 20)`), "40 50", "50 40"},
		"an interval skips missed beats": {
			script(`const id = setInterval(say('i'), 20); busy(65); setTimeout(() => clearInterval(id), 2)`), "i", "i i i"},
		"a yield keeps its task's priority": {
			script(`scheduler.postTask(async () => { setTimeout(say('t')); await scheduler.yield(); log('y') }, { priority: 'background' })`), "t y", "y t"},
	})
}

func TestALongTimerWaitsForAShortOne(t *testing.T) {
	for delay, want := range map[int]string{31: "long short", 32: "short long"} {
		source := fmt.Sprintf(`setTimeout(say('long'), %d); setTimeout(() => setTimeout(say('short'), 16), 20)`, delay)
		if got := orders(predict(t, script(source))); got[0] != want {
			t.Errorf("a delay of %d: got %q, want %q first", delay, got, want)
		}
	}
}

func TestALongTimerDoesNotWaitForAClampedOneOnceItsQueueWakes(t *testing.T) {
	for level, want := range map[int]string{6: "waker short long", 7: "waker long short"} {
		source := fmt.Sprintf(`setTimeout(say('long'), 43); setTimeout(() => { setTimeout(say('waker'), 15);
			(function nest(level) { level < %d ? setTimeout(nest, 0, level + 1) : setTimeout(say('short'), 19) })(2) }, 30)`, level)
		if got := orders(predict(t, script(source))); got[0] != want {
			t.Errorf("at level %d: got %q, want %q first", level, got, want)
		}
	}
}

func TestFrames(t *testing.T) {
	const later = `setTimeout(() => { %s }, 60)`
	checkPairs(t, map[string]pair{
		"a frame comes within a period": {script(`requestAnimationFrame(say('f')); setTimeout(say('t'), 30)`), "f t", "t f"},
		"and keeps its distance": {
			script(`let n = 0; (function f() { n++ < 4 ? requestAnimationFrame(f) : log('f') })(); setTimeout(say('t'), 15)`), "t f", "f t"},
		"it queues behind older tasks": {script(fmt.Sprintf(later, `setTimeout(say('t')); requestAnimationFrame(say('f'))`)), "t f", "f t"},
		"unless it has been starved":   {script(fmt.Sprintf(later, `setTimeout(say('t')); requestAnimationFrame(say('f')); busy(120)`)), "f t", "t f"},
		"a cancelled one starts no idle period": {
			script(`const id = requestIdleCallback(say('x')); requestIdleCallback(say('i')); cancelIdleCallback(id); setTimeout(say('t'), 30)`), "t i", "x i t"},
		"idle callbacks come last": {script(`requestIdleCallback(say('i')); scheduler.postTask(say('b'), { priority: 'background' })`), "b i", "i b"},
	})
}

func TestClicks(t *testing.T) {
	const button = "// evbench: click #b at 20ms\n" + helpers + `document.body.innerHTML = '<button id=b></button>';`
	listeners := `for (const n of [1, 2]) b.addEventListener('click', () => { log(n); queueMicrotask(say('m')) });`
	checkPairs(t, map[string]pair{
		"microtasks run between listeners": {files{"main.js": button + listeners}, "1 m 2 m", "1 2 m m"},
		"but not under click()":            {files{"main.js": button + listeners + `b.click(); b.disabled = true`}, "1 2 m m", "1 m 2 m"},
		"input goes ahead of due timers":   {files{"main.js": button + `b.onclick = say('c'); setTimeout(say('t')); busy(50); log('s')`}, "s c t", "s t c"},
		"the frame goes ahead of tasks": {
			files{"main.js": button + `b.onclick = () => { setTimeout(say('t')); requestAnimationFrame(say('f')) }`}, "f t", "t f"},
	})
}

func TestNetwork(t *testing.T) {
	const urls = "// evbench: url /slow takes 50ms [1]\n// evbench: url /fast takes 10ms hi\n" + helpers
	const request = `const x = new XMLHttpRequest(); x.open('GET', '/fast');`
	checkPairs(t, map[string]pair{
		"answers come by their times": {files{"main.js": urls + `fetch('/slow').then(say('s')); fetch('/fast').then(say('f'))`}, "f s", "s f"},
		"a body takes a task": {
			files{"main.js": urls + `fetch('/slow').then((r) => { setTimeout(say('t')); return r.json() }).then(log)`}, "t [ 1 ]", "[ 1 ] t"},
		"one address at a time": {files{"main.js": urls + `fetch('/slow'); fetch('/slow').then(say('2')); setTimeout(say('t'), 75)`}, "t 2", "2 t"},
		"a missing file":        {script(`fetch('/none').then((r) => log(r.status), say('rejected'))`), "404", "rejected"},
		"a request's states":    {files{"main.js": urls + request + `x.onreadystatechange = () => log(x.readyState); x.send()`}, "2 3 4", "2 4"},
		"all of them can be queued already": {
			files{"main.js": urls + request + `x.onreadystatechange = () => log(x.readyState); x.send(); busy(30); setTimeout(say('t')); busy(20)`}, "2 3 4 t", "t 2 3 4"},
		"a synchronous request blocks": {
			files{"main.js": urls + request + `setTimeout(say('t')); x.open('GET', '/fast', false); x.send(); log(x.response)`}, "hi t", "t hi"},
	})
}

func TestAStallLetsAResponsePassAMessage(t *testing.T) {
	got := orders(predict(t, script(`onmessage = say('m'); fetch('/none').then(say('r')); postMessage(0)`)))
	if !slices.Equal(got, []string{"m r", "r m"}) {
		t.Errorf("got %q", got)
	}
}

func TestPages(t *testing.T) {
	const log = `<script>const log = console.log; document.addEventListener('DOMContentLoaded', () => log('ready'))</script>`
	checkPairs(t, map[string]pair{
		"defer waits for the parser": {
			files{"main.html": log + `<script defer src="d.js"></script><script>log('inline')</script>`, "d.js": `log('defer')`},
			"inline defer ready", "inline ready defer"},
		"async holds back load only": {
			files{"main.html": log + `<script async src="a.js"></script><body onload="log('load')">`, "a.js": `log('async')`},
			"ready async load", "ready load async"},
		"a checkpoint follows each script": {
			files{"main.html": log + `<script>queueMicrotask(() => log('m'))</script><script>log('next')</script>`}, "m next ready", "next m ready"},
		"a module's imports run first": {
			files{"main.mjs": `console.log('main'); import './a.js'`, "a.js": `await 0; console.log('a')`}, "a main", "main a"},
		"import() takes a task": {
			files{"main.mjs": `import './a.js'; setTimeout(() => console.log('t')); console.log((await import('./a.js')).v)`, "a.js": `export const v = 1`},
			"t 1", "1 t"},
	})
}

// Whatever posts them, tasks of one priority with no delay run oldest first.
func TestImmediateTasksKeepTheirOrder(t *testing.T) {
	posters := []string{`setTimeout(say(%d));`, `postMessage(%d);`, `scheduler.postTask(say(%d));`, `AbortSignal.timeout(0).onabort = say(%d);`}
	rapid.Check(t, func(r *rapid.T) {
		source, want := `onmessage = (e) => log(e.data);`, []string{}
		for i, poster := range rapid.SliceOfN(rapid.SampledFrom(posters), 1, 12).Draw(r, "posters") {
			source, want = source+fmt.Sprintf(poster, i), append(want, fmt.Sprint(i))
		}
		if got := orders(predict(t, script(source))); !slices.Equal(got, []string{strings.Join(want, " ")}) {
			r.Fatalf("got %q", got)
		}
	})
}

func TestAReplayHoldsTimersToTheClamp(t *testing.T) {
	predictor := open(t, script(`let n = 0; (function nest() { if (n++ < 7) setTimeout(nest) })()`))
	follows := func(lastDelay int) bool {
		var record timeline.Record
		mark := markTimers(&record)
		mark(0, timeline.Arm, 0)
		for i := range 6 {
			mark(0, timeline.Enter, i)
			mark(0, timeline.Arm, i+1)
			mark(0, timeline.Leave, i)
		}
		mark(lastDelay, timeline.Enter, 6)
		mark(lastDelay, timeline.Leave, 6)
		return predictor.Follow(t.Context(), models.Trial{Record: record}).Ordering != nil
	}
	if !follows(4) || follows(1) {
		t.Error("want the seventh timer to be followed after 4 ms, and not after 1")
	}
}

// Seen in Chrome on a busy machine, where its own delayed tasks had used up the turns of the overdue timer.
func TestOnlyOneZeroTimerCanPassAnOverdueOne(t *testing.T) {
	follows := func(delay string, passers int) bool {
		predictor := open(t, script(fmt.Sprintf(`setTimeout(() => {
			setTimeout(say('overdue'), 2); setTimeout(() => { for (let i = 0; i < %d; i++) setTimeout(say('zero')) }, %s); busy(30) }, 30)`, passers, delay)))
		trial := models.Trial{Lines: append(slices.Repeat([]string{"zero"}, passers), "overdue")}
		mark := markTimers(&trial.Record)
		mark(0, timeline.Arm, 0)
		mark(30, timeline.Enter, 0)
		mark(30, timeline.Arm, 1, 2)
		mark(60, timeline.Leave, 0)
		mark(60, timeline.Enter, 2)
		zeros := []int{3, 4}[:passers]
		mark(60, timeline.Arm, zeros...)
		mark(60, timeline.Leave, 2)
		for _, index := range append(zeros, 1) {
			mark(60, timeline.Enter, index)
			mark(60, timeline.Leave, index)
		}
		return predictor.Follow(t.Context(), trial).Ordering != nil
	}
	for _, delay := range []string{"0", "1"} {
		if one, two := follows(delay, 1), follows(delay, 2); !one || two {
			t.Errorf("after a timer of %s ms: one passes: %v; two pass: %v", delay, one, two)
		}
	}
}

// markTimers returns a function that adds marks to a record.
func markTimers(record *timeline.Record) func(ms int, op timeline.Op, indexes ...int) {
	record.Watched = []timeline.Kind{timeline.Timer}
	return func(ms int, op timeline.Op, indexes ...int) {
		for _, index := range indexes {
			record.Marks = append(record.Marks, timeline.Mark{Op: op, Callback: timeline.Callback{Kind: timeline.Timer, Index: index}, At: time.Duration(ms) * time.Millisecond})
		}
	}
}
