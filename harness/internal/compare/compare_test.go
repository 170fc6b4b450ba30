package compare

import (
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/timeline"
)

const ms = time.Millisecond

func comparisonOf(t *testing.T, source string) *Comparison {
	t.Helper()
	model, _ := models.Parse("node@20")
	predictor, err := models.Open(model, programs.FromText("test.js", "test.js", source).Program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(predictor.Close)
	prediction, err := predictor.Predict(t.Context(), 10*ms)
	if err != nil {
		t.Fatal(err)
	}
	return New(predictor, prediction, 10*ms)
}

const lateTimer = `// evbench: file slow.txt takes 95ms
setTimeout(() => {}, 100);
require('fs').readFile('slow.txt', () => { const t = Date.now(); while (Date.now() - t < 10); });`

// lateTrial is a record of lateTimer in which the read and the timer come at given times.
func lateTrial(read, fired time.Duration) drivers.Trial {
	timer, file := timeline.Callback{Kind: timeline.Timer}, timeline.Callback{Kind: timeline.File}
	reading := []timeline.Mark{{Op: timeline.Enter, Callback: file, At: read}, {Op: timeline.Leave, Callback: file, At: read + 10*ms}}
	firing := []timeline.Mark{{Op: timeline.Enter, Callback: timer, At: fired}, {Op: timeline.Leave, Callback: timer, At: fired}}
	if fired < read {
		reading, firing = firing, reading
	}
	marks := slices.Concat([]timeline.Mark{{Op: timeline.Arm, Callback: timer, Place: timeline.Place{Line: 2}, Asked: 100 * ms}, {Op: timeline.Arm, Callback: file}}, reading, firing)
	for i := range marks {
		marks[i].At += 900 * time.Microsecond // late in a millisecond
	}
	return drivers.Trial{Record: timeline.Record{Watched: []timeline.Kind{timeline.Timer, timeline.File}, Marks: marks}}
}

func TestDelayVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		read, fired, noise time.Duration
		trials             int
		want               results.Verdict
	}{
		"as predicted":                      {96 * ms, 106 * ms, 0, 20, results.Agrees},
		"a read that overran is no error":   {102 * ms, 101 * ms, 0, 20, results.Agrees},
		"later than predicted":              {95 * ms, 112 * ms, 0, 20, results.Disagrees},
		"so is a read that is always late":  {99 * ms, 109 * ms, 0, 20, results.Disagrees},
		"unless the machine is noisy":       {95 * ms, 112 * ms, 2 * ms, 20, results.Inconclusive},
		"or there are too few samples":      {95 * ms, 112 * ms, 0, 4, results.Inconclusive},
		"early, where no noise can be why":  {102 * ms, 90 * ms, time.Second, 1, results.Disagrees},
		"early only by the clock's measure": {102 * ms, 99200 * time.Microsecond, 0, 20, results.Agrees},
	} {
		t.Run(name, func(t *testing.T) {
			c := comparisonOf(t, lateTimer)
			for range test.trials {
				c.Add(t.Context(), lateTrial(test.read, test.fired), Default)
			}
			result := c.Result(Test{Alpha, Noise{test.noise, test.noise}})
			if delay := result.Delays[0]; delay.Verdict != test.want || *delay.PredictedMS != 105 || (result.Status() == results.Failed) != (test.want == results.Disagrees) {
				t.Errorf("%s with residual %v, predicted %v, status %v; want %s", delay.Verdict, delay.Residual, *delay.PredictedMS, result.Status(), test.want)
			}
		})
	}
}

func TestABusyWaitThatNoMarkBracketsIsCharged(t *testing.T) {
	timer := timeline.Callback{Kind: timeline.Timer}
	for fired, want := range map[time.Duration]results.Verdict{31 * ms: results.Agrees, 40 * ms: results.Disagrees} {
		c := comparisonOf(t, `setTimeout(() => {}, 10); const t = Date.now(); while (Date.now() - t < 30);`)
		for range 20 {
			c.Add(t.Context(), drivers.Trial{Record: timeline.Record{Watched: []timeline.Kind{timeline.Timer}, Marks: []timeline.Mark{
				{Op: timeline.Arm, Callback: timer, Place: timeline.Place{Line: 1}, Asked: 10 * ms}, {Op: timeline.Enter, Callback: timer, At: fired}, {Op: timeline.Leave, Callback: timer, At: fired},
			}}}, Default)
		}
		if delay := c.Result(Test{Alpha: Alpha}).Delays[0]; delay.Verdict != want {
			t.Errorf("fired at %v: %s with residual %v, want %s", fired, delay.Verdict, delay.Residual, want)
		}
	}
}

func TestOtherSchedulesAreCountedBeside(t *testing.T) {
	c := comparisonOf(t, lateTimer)
	for _, trial := range []drivers.Trial{lateTrial(95*ms, 106*ms), lateTrial(103*ms, 100*ms), lateTrial(104*ms, 100*ms)} {
		c.Add(t.Context(), trial, Default)
	}
	if m := c.Result(Test{Alpha: Alpha}).Delays[0].Measured; m.MedianMS != 106 || m.Samples != 1 || m.OtherSamples != 2 {
		t.Errorf("got %+v", m)
	}
}

func TestOneStrangeSampleDisagrees(t *testing.T) {
	c := comparisonOf(t, `process.nextTick(() => console.log('tick')); queueMicrotask(() => console.log('job'))`)
	for range 99 {
		c.Add(t.Context(), drivers.Trial{Lines: []string{"tick", "job"}}, Default)
	}
	if verdict := c.Result(Test{}).Verdict; verdict != results.Agrees {
		t.Errorf("before it: %s", verdict)
	}
	c.Add(t.Context(), drivers.Trial{Lines: []string{"job", "tick"}}, Stressed)
	if result := c.Result(Test{}); result.Verdict != results.Disagrees || result.Trials != 99 || result.Orderings[1].Observed != 0 || result.Orderings[1].Stressed != 1 {
		t.Errorf("after it: %+v", result)
	}
}

func TestAStallThatNoTimestampShowsExplainsNothing(t *testing.T) {
	for strange, want := range map[int]results.Verdict{1: results.Inconclusive, 9: results.Disagrees} {
		c := comparisonOf(t, `setImmediate(() => console.log('i')); setTimeout(() => console.log('t'), 50)`)
		for i := range 10 {
			c.Add(t.Context(), drivers.Trial{Lines: map[bool][]string{true: {"t", "i"}, false: {"i", "t"}}[i < strange]}, Default)
		}
		if result := c.Result(Test{}); result.Verdict != want || result.Orderings[1].Explained {
			t.Errorf("%d of 10: %s, want %s", strange, result.Verdict, want)
		}
	}
	c := comparisonOf(t, `setImmediate(() => console.log('i')); setTimeout(() => console.log('t')); const t = Date.now(); while (Date.now() - t < 20);`)
	if c.Add(t.Context(), drivers.Trial{Lines: []string{"i", "t"}}, Default); c.Result(Test{}).Verdict != results.Disagrees {
		t.Error("a busy-wait was skipped to excuse a trial")
	}
}

func TestAnEndlessProgramIsJudgedOnWhatItPrinted(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	stoppedAfter := func(lines ...string) results.Result {
		c := comparisonOf(t, `setInterval(() => console.log('beat'), 100)`)
		c.Add(t.Context(), drivers.Trial{Lines: lines, Ending: drivers.TimedOut}, Default)
		return c.Result(Test{})
	}
	if result := stoppedAfter(); result.Verdict != results.Inconclusive || result.Orderings[0].Observed != 0 {
		t.Errorf("with no line: %+v", result)
	}
	result := stoppedAfter("beat", "beat")
	if result.Verdict != results.Agrees || !strings.Contains(strings.Join(result.Notes, " "), "Only the first 2 of") {
		t.Errorf("with two lines: %s, %q", result.Verdict, result.Notes)
	}
}

func TestUnmodelledOutputFoldsTimesAndNotLabels(t *testing.T) {
	c := comparisonOf(t, `require('child_process').execSync('true')`)
	for _, printed := range [][]string{
		{"job 1 took 20.5 ms", "at 2027-01-02T10:00:00.000Z"},
		{"job 1 took 31 ms", "at 2027-01-02T10:00:01.250Z"},
		{"job 2 took 31 ms", "at 2027-01-02T10:00:01.250Z"},
		{"timer 0ms", "timer 5ms"},
		{"timer 5ms", "timer 0ms"},
	} {
		c.Add(t.Context(), drivers.Trial{Lines: printed}, Default)
	}
	if result := c.Result(Test{}); len(result.Orderings) != 4 || result.Orderings[0].Observed != 2 || result.Verdict != results.Unmodelled || len(result.Notes) != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestSameForgivesOnlyARareOrderingThatTheOtherModelAllows(t *testing.T) {
	const race = `setTimeout(() => console.log('t')); setImmediate(() => console.log('i'))`
	resultOf := func(timerFirst int) results.Result {
		c := comparisonOf(t, race)
		for i := range 50 {
			c.Add(t.Context(), drivers.Trial{Lines: map[bool][]string{true: {"t", "i"}, false: {"i", "t"}}[i < timerFirst]}, Default)
		}
		result := c.Result(Test{})
		result.Runtime = &results.Runtime{}
		return result
	}
	for timerFirst, want := range map[int]results.Standing{2: results.Holds, 25: results.Broken} {
		group := []results.Result{resultOf(timerFirst), resultOf(0)}
		if CheckSame(group, Alpha); group[0].Claims[0].Standing != want {
			t.Errorf("%d of 50 against none: %+v", timerFirst, group[0].Claims)
		}
	}
}
