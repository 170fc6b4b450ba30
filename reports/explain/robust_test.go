package explain

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"evbench/reports/display"
	"evbench/results"
	"evbench/timeline"
)

func anyText() *rapid.Generator[string] {
	return rapid.SampledFrom([]string{"", "script", "timers", "poll", "check", "rendering", "promise", "a\nb", "\x1b[2J\u202e\xff"})
}

// anyTrace need not make sense. It meets only what results.Read asks of a trace.
func anyTrace(t *rapid.T) *results.Trace {
	ms := rapid.SampledFrom([]float64{-1, 0, 1, 4, 100})
	kinds := []results.StepKind{results.Task, results.Task, results.Tick, results.Microtask, results.Wait, results.Pass, "other"}
	trace := &results.Trace{}
	for i := range rapid.IntRange(0, 6).Draw(t, "steps") {
		step := results.Step{
			Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Phase: anyText().Draw(t, "phase"), API: anyText().Draw(t, "api"),
			Place: timeline.Place{Line: rapid.IntRange(-1, 3).Draw(t, "line")}, ScheduledBy: rapid.IntRange(0, i+1).Draw(t, "by"),
			StartMS: ms.Draw(t, "start"), EndMS: ms.Draw(t, "end"), StallMS: ms.Draw(t, "stall"),
			Queues: []results.Queue{{Name: anyText().Draw(t, "queue"), More: rapid.IntRange(-1, 1).Draw(t, "more")}},
		}
		if rapid.Bool().Draw(t, "timer") {
			step.Timer = &results.TimerTimes{AskedMS: ms.Draw(t, "asked"), ArmedMS: ms.Draw(t, "armed"), DueMS: ms.Draw(t, "due")}
		}
		for _, text := range rapid.SliceOfN(anyText(), 0, 2).Draw(t, "prints") {
			step.Prints = append(step.Prints, results.Print{Text: text, Stack: []results.Frame{{Function: text, Place: timeline.Place{File: text}}}})
		}
		trace.Steps = append(trace.Steps, step)
	}
	return trace
}

func TestAnyTraceIsExplainedAsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		result := results.Result{Program: anyText().Draw(t, "name"), Source: anyText().Draw(t, "source")}
		for range 3 {
			result.Orderings = append(result.Orderings, results.Ordering{
				Lines: rapid.SliceOfN(anyText(), 0, 3).Draw(t, "lines"), StallMS: float64(rapid.IntRange(0, 1).Draw(t, "stall")), Trace: anyTrace(t),
			})
		}
		var out strings.Builder
		if err := Write(&out, result, rapid.IntRange(1, 3).Draw(t, "number"), Folded, display.Style{Width: 40}); err != nil {
			t.Fatal(err)
		}
		if text := out.String(); !utf8.ValidString(text) || strings.ContainsAny(text, "\x1b\u202e") {
			t.Fatalf("unsafe text: %q", text)
		}
	})
}

func TestWriteSaysWhatItCannotExplain(t *testing.T) {
	one := results.Result{Program: "a.js", Orderings: []results.Ordering{{}}}
	for _, test := range []struct {
		result results.Result
		number int
		want   string
	}{
		{one, 0, "a.js: there is no ordering 0: the program has 1 ordering"},
		{one, 2, "a.js: there is no ordering 2: the program has 1 ordering"},
		{one, 1, "a.js: the model has no trace of ordering 1"},
		{results.Result{Program: "a.js", Reason: "it uses Worker"}, 1, "a.js: the model has no ordering to explain: it uses Worker"},
		{results.Result{Program: "a.js", Error: "a.js:3: SyntaxError"}, 1, "a.js:3: SyntaxError"},
	} {
		if err := Write(new(strings.Builder), test.result, test.number, Folded, display.Style{}); err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
