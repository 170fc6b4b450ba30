package reports

import (
	"strings"
	"testing"

	"evbench/results"
	"evbench/timeline"
)

func inNode(result results.Result) results.Result {
	result.Model, result.Runtime = "node@20", &results.Runtime{Name: "node", Version: "20.20.2", Binary: "node"}
	result.Trials, result.Complete = 50, true
	return result
}

func inChrome(result results.Result) results.Result {
	result.Model, result.Runtime = "chrome", &results.Runtime{Name: "chrome", Version: "156.0.8078.73", Binary: "chromium"}
	result.Trials, result.Complete = 50, true
	return result
}

func seen(count int, low, high float64) *results.Sightings {
	return &results.Sightings{Observed: count, Share: results.Interval{Low: low, High: high}, Confirmed: count > 0}
}

func always(lines ...string) []results.Ordering {
	return []results.Ordering{{Lines: lines, Predicted: true, Sightings: seen(50, 0.9289, 1)}}
}

func prints(text string, stack ...results.Frame) []results.Print {
	return []results.Print{{Text: text, Stack: stack}}
}

func measured(line int, asked, predicted, median float64, verdict results.Verdict) results.Delay {
	return results.Delay{Place: timeline.Place{Line: line}, AskedMS: asked, PredictedMS: &predicted, Measured: &results.Measured{
		Samples: 48, OtherSamples: 2, MinMS: median - 0.7, MedianMS: median, P95MS: median + 1.1, MaxMS: median + 1.6,
		Median: results.Interval{Low: median - 0.2, High: median + 0.3}, Residual: &results.Interval{Low: 0.6, High: 1.1},
		Parts:     &results.Parts{CodeAheadMS: median - asked - 0.8, LeftMS: 0.8},
		Histogram: results.Histogram{FromMS: median - 0.7, WidthMS: 0.25, Counts: []int{3, 9, 14, 10, 5, 3, 0, 2, 1, 1}}, Verdict: verdict,
	}}
}

func raceResult() results.Result {
	script := results.Step{Kind: results.Task, Phase: "script", API: "script", Prints: prints("start", results.Frame{Place: timeline.Place{Line: 3}}), Queues: []results.Queue{
		{Name: "timers", Waiting: []results.Waiting{{API: "setTimeout", Place: timeline.Place{Line: 1}, DueMS: new(1.0)}}},
		{Name: "immediates", Waiting: []results.Waiting{{API: "setImmediate", Place: timeline.Place{Line: 2}}}},
	}}
	timer := results.Step{
		Kind: results.Task, Phase: "timers", API: "setTimeout", Place: timeline.Place{Line: 1}, ScheduledBy: 1, StartMS: 1, EndMS: 1,
		Timer: &results.TimerTimes{DueMS: 1}, Prints: prints("timeout", results.Frame{Function: "report", Place: timeline.Place{Line: 4}}, results.Frame{Place: timeline.Place{Line: 1}}),
	}
	immediate := results.Step{Kind: results.Task, Phase: "check", API: "setImmediate", Place: timeline.Place{Line: 2}, ScheduledBy: 1, Prints: prints("immediate", results.Frame{Place: timeline.Place{Line: 2}})}
	wait := results.Step{Kind: results.Wait, Phase: "poll", EndMS: 1}
	laterImmediate := immediate
	laterImmediate.StartMS, laterImmediate.EndMS = 1, 1
	return inNode(results.Result{
		Program: "race.js", Verdict: results.Agrees,
		Source: "setTimeout(() => report('timeout'), 0);\nsetImmediate(() => console.log('immediate'));\nconsole.log('start'); // at once\nfunction report(text) { console.log(text); }\n",
		Orderings: []results.Ordering{
			{Lines: []string{"start", "timeout", "immediate"}, Predicted: true, Sightings: seen(41, 0.6856, 0.9142), Trace: &results.Trace{Steps: []results.Step{script, timer, laterImmediate}}},
			{Lines: []string{"start", "immediate", "timeout"}, Predicted: true, Sightings: seen(9, 0.0858, 0.3144), Trace: &results.Trace{Steps: []results.Step{script, immediate, wait, timer}}},
		},
		Delays: []results.Delay{measured(1, 0, 1, 1.9, results.Agrees)},
	})
}

// sample has one of everything that a report can show.
func sample() results.File {
	late := always("read done", "105ms have passed")
	late[0].Variable = []results.Span{{Line: 1, From: 0, To: 3, Median: new(106.0)}}
	rare := append(always("一", "二号"), results.Ordering{Lines: []string{"二号", "一"}, Predicted: true, StallMS: 2, Sightings: seen(0, 0, 0.0582)})
	rare[0].Stressed, rare[1].Steered = 2000, 5
	wrong := []results.Ordering{
		{Lines: []string{"a", "b", "c"}, Predicted: true, Sightings: seen(0, 0, 0.0582)},
		{Lines: []string{"b", "a", "c"}, Explained: true, StallMS: 14.2, Sightings: seen(1, 0.0005, 0.1065)},
		{Lines: []string{"a", "c", ""}, Exit: 1, Stderr: "file.js:3\n  throw\n\nTypeError: boom\n    at file.js:3", Sightings: seen(49, 0.8935, 0.9995)},
	}
	return results.File{
		Schema:  results.Schema,
		Skipped: []string{"bun is not installed: see https://bun.sh"},
		Runs:    []results.Run{{Evbench: "1.0.0", Started: "2027-01-02T08:00:00Z", OS: "linux", Arch: "amd64", CPUs: 2, Trials: 50, StallMS: 10, Alpha: 0.01, SlackMS: 3}},
		Results: []results.Result{
			raceResult(),
			inNode(results.Result{Program: "late.js", Verdict: results.Agrees, Orderings: late, Delays: []results.Delay{measured(9, 100, 105, 106.1, results.Agrees)}}),
			inChrome(results.Result{Program: "late.js", Verdict: results.Agrees, Orderings: late, Delays: []results.Delay{measured(9, 100, 105, 107.9, results.Inconclusive)}}),
			inNode(results.Result{Program: "floor.js", Verdict: results.Agrees, Orderings: always("one", "zero")}),
			inChrome(results.Result{Program: "floor.js", Verdict: results.Agrees, Orderings: always("zero", "one")}),
			inNode(results.Result{Program: "保存.js", Verdict: results.Agrees, StressTrials: 2000, Orderings: rare, Claims: []results.Claim{
				{Text: `always "一" before "二号"`, Line: 1, Standing: results.Broken, Ordering: 2},
				{Text: "--same", Standing: results.Holds, Detail: "unless stalled for 9 ms"},
			}}),
			inNode(results.Result{
				Program: "wrong.js", Verdict: results.Disagrees, Reason: "49 trials printed an ordering that the model does not allow",
				Orderings: wrong, Delays: []results.Delay{measured(2, 10, 10, 31, results.Disagrees)},
			}),
			inNode(results.Result{
				Program: "worker.js", Verdict: results.Unmodelled, Unmodelled: &results.MissingAPI{API: "worker_threads", Place: timeline.Place{Line: 4}},
				Notes: []string{"Trials ran one at a time."}, Orderings: []results.Ordering{{Unjudged: true, Sightings: seen(50, 0.9289, 1)}},
			}),
			{Program: "broken.js", Error: "broken.js:3: SyntaxError: unexpected token"},
		},
	}
}

func fileOf(list ...results.Result) results.File {
	return results.File{Schema: results.Schema, Results: list}
}

func render(t testing.TB, format Format, file results.File, style Style) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, file, style); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
