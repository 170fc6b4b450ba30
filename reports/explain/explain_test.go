package explain

import (
	"strings"
	"testing"
	"time"

	"evbench/models"
	"evbench/programs"
	"evbench/reports/display"
	"evbench/results"
)

// predict gives a program's orderings with the model's own traces.
func predict(t *testing.T, modelName, source string) results.Result {
	t.Helper()
	return predictWithin(t, 10*time.Millisecond, modelName, source)
}

func predictWithin(t *testing.T, stall time.Duration, modelName, source string) results.Result {
	t.Helper()
	model, err := models.Parse(modelName)
	if err != nil {
		t.Fatal(err)
	}
	input := programs.FromText("a.js", "a.js", source)
	if input.Err != nil {
		t.Fatal(input.Err)
	}
	predictor, err := models.Open(model, input.Program)
	if err != nil {
		t.Fatal(err)
	}
	defer predictor.Close()
	prediction, err := predictor.Predict(t.Context(), stall)
	if err != nil {
		t.Fatal(err)
	}
	result := results.Result{Program: "a.js", Model: modelName, Source: source, Complete: prediction.Complete()}
	for _, ordering := range prediction.Orderings {
		trace, _ := predictor.Witness(&ordering)
		result.Orderings = append(result.Orderings, results.Ordering{
			Lines: ordering.Lines, Exit: ordering.Exit, Assumes: ordering.Assumes, Trace: trace, StallMS: ordering.Stall.Round(100*time.Microsecond).Seconds() * 1000,
		})
	}
	return result
}

func TestCause(t *testing.T) {
	const fs = "const fs = require('fs');\n"
	for name, test := range map[string]struct {
		model, source string
		want          []string
	}{
		"a timer and an immediate": {"node@20", "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));",
			[]string{"The 0 ms timer on line 1 races the setImmediate callback on line 2", "millisecond boundary before the loop checks"}},
		"their descendants": {"node@20", "setTimeout(() => setImmediate(() => console.log('a')));\n" +
			"setImmediate(() => setImmediate(async () => { await 0; console.log('b'); }));",
			[]string{"timer on line 1 races the setImmediate callback on line 2"}},
		"not an earlier race that prints nothing": {"node@20", "setTimeout(() => {}); setImmediate(() => {});\nsetTimeout(() => {\n" +
			"setTimeout(() => console.log('a'), 5);\nsetTimeout(() => console.log('b'), 1);\n}, 50);",
			[]string{"The 5 ms timer on line 3 races the 1 ms timer on line 4", "a stall of 3 ms comes between the two calls"}},
		"a race for a variable": {"node@20", "let last;\nsetTimeout(() => last = 'a');\nsetImmediate(() => last = 'b');\nsetTimeout(() => console.log(last), 50);",
			[]string{"timer on line 2 races the setImmediate callback on line 3"}},
		"timers a millisecond apart": {"node@20", "setTimeout(() => console.log('a'), 2);\nsetTimeout(() => console.log('b'), 1);",
			[]string{"The 2 ms timer on line 1 races the 1 ms timer on line 2", "millisecond boundary between the two calls"}},
		"the thread pool": {"node@20", fs + "fs.stat('a', () => console.log('a'));\nfs.stat('b', () => console.log('b'));",
			[]string{"line 2", "line 3", "thread pool"}},
		"calls on one line": {"node@20", fs + "for (const name of 'ab') fs.stat(name, () => console.log(name));",
			[]string{"The stat calls on line 2 are under way together"}},
		"I/O and a timer": {"node@20", fs + "fs.stat('a', () => console.log('a'));\nsetTimeout(() => console.log('b'), 5);",
			[]string{"The stat callback on line 2 races the 5 ms timer on line 3", "before the timer falls due, at 5 ms", "ordering 2, which needs a 4 ms stall"}},
		"a frame": {"chrome", "requestAnimationFrame(() => console.log('a'));\nsetTimeout(() => console.log('b'), 8);",
			[]string{"The requestAnimationFrame callback on line 1 races the 8 ms timer on line 2", "the next frame"}},
		"chance": {"node@20", "console.log(Math.random() < 0.5);", []string{"The same callbacks run in the same order, but the script"}},
	} {
		t.Run(name, func(t *testing.T) {
			parting, _ := Cause(predict(t, test.model, test.source), 1)
			wantAll(t, parting.Sentence, test.want...)
		})
	}
}

func TestABrowserHasNoTimerLists(t *testing.T) {
	result := predict(t, "chrome", `setTimeout(() => console.log('overdue'), 2); setTimeout(() => setTimeout(() => console.log('zero')));
		const start = performance.now(); while (performance.now() - start < 30);`)
	// As in a stored result from before assumptions were listed.
	result.Orderings[1].Assumes, result.Orderings[1].StallMS = nil, 12
	parting, _ := Cause(result, 2)
	wantAll(t, parting.Sentence, "The 0 ms timer on line 1 races the 2 ms timer", "must give way")
}

func TestAnAssumptionIsTheCause(t *testing.T) {
	const source = `setTimeout(() => { setTimeout(() => console.log('timer')); requestAnimationFrame(() => console.log('frame')) }, 60)`
	parting, _ := Cause(predict(t, "chrome", source), 2)
	wantAll(t, parting.Sentence, "ordering 2 if Chrome has already asked for a frame")
}

func TestNoCauseIsGuessedPastTheEndOfATrace(t *testing.T) {
	const race = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));"
	source := "setTimeout(() => {}); setImmediate(() => {});\nsetTimeout(() => { for (let i = 0; i < 5000; i++) console.log(i); setImmediate(() => {" + race + "}); }, 50);"
	parting, found := Cause(predict(t, "node@20", source), 2)
	if !found || parting.Line != 5000 || parting.Sentence != "" {
		t.Errorf("got %+v, %v", parting, found)
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

const heldTimer = `// evbench: file slow.txt takes 95ms
setTimeout(function ring() { report('timer'); }, 100);
require('fs').readFile('slow.txt', () => {
  const start = Date.now();
  while (Date.now() - start < 10);
  process.nextTick(() => {});
});
function report(text) { console.log(text); }`

func TestLateTimers(t *testing.T) {
	got := LateTimers(predict(t, "node@20", heldTimer).Orderings[0].Trace)
	want := "The 100 ms timer on line 2 fired 5 ms late: it was due at 100 ms; the readFile callback on line 3 ran from 95 to 105 ms."
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %q", got)
	}
	nested := predict(t, "chrome", "(function nest(n) { if (n) setTimeout(nest, 0, n - 1); })(9);")
	wantAll(t, strings.Join(LateTimers(nested.Orderings[0].Trace), ""), "The 0 ms timer on line 1 waits 4 ms once it is deeply nested")
	if got := LateTimers(predict(t, "node@20", "setTimeout(() => {}); setTimeout(() => {}, 4);").Orderings[0].Trace); len(got) > 0 {
		t.Errorf("timers on time are called late: %q", got)
	}
}

func explained(t *testing.T, source string, number int) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, predict(t, "node@20", source), number, Folded, display.Style{Width: 160}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWriteStepsThrough(t *testing.T) {
	wantAll(t, explained(t, heldTimer, 1), "the only ordering", "Late timers", "poll blocks for 95 ms",
		"95 ms  poll    the readFile callback on line 3", "source  require('fs').readFile('slow.txt', () => {",
		"scheduled by the script (step 1)", "timers: setTimeout on line 2 (due at 100 ms)", "tick: the nextTick callback on line 6",
		`"timer" at report (line 8) ← ring (line 2)`)
}

func TestWriteLeadsWithTheRace(t *testing.T) {
	text := explained(t, "console.log('start');\nsetTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));", 2)
	opening, rest, _ := strings.Cut(text, "Steps")
	wantAll(t, opening, "ordering 2 of 2", `After "start" (line 1 of the output), ordering 1 prints`, "races")
	wantAll(t, rest, "Other orderings", "\n  1  start → ")
}
