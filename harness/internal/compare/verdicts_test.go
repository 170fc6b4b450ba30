package compare

import (
	"fmt"
	"math/rand/v2"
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

var (
	firstTimer     = timeline.Callback{Kind: timeline.Timer}
	firstImmediate = timeline.Callback{Kind: timeline.Immediate}
)

func ran(callback timeline.Callback, at time.Duration) []timeline.Mark {
	return []timeline.Mark{{Op: timeline.Enter, Callback: callback, At: at}, {Op: timeline.Leave, Callback: callback, At: at}}
}

// raceTrial arms a timer and an immediate at the start, and then has the given marks.
func raceTrial(lines string, asked time.Duration, marks ...[]timeline.Mark) drivers.Trial {
	armed := []timeline.Mark{{Op: timeline.Arm, Callback: firstTimer, Asked: asked}, {Op: timeline.Arm, Callback: firstImmediate}}
	return drivers.Trial{Lines: strings.Fields(lines), Record: timeline.Record{
		Watched: []timeline.Kind{timeline.Timer, timeline.Immediate}, Marks: append(armed, slices.Concat(marks...)...),
	}}
}

// withBusyWait adds the readings of a wait that follows the two armings.
func withBusyWait(trial drivers.Trial, lasts float64) drivers.Trial {
	trial.Readings = append(slices.Repeat([]timeline.Reading{{Marks: 2}}, timeline.ReadingsKept), timeline.Reading{Marks: 2, Value: lasts})
	return trial
}

func TestABusyWaitIsNoStall(t *testing.T) {
	// The second wait is too short for the timestamps to rule anything out, but no prediction lists the order.
	for wait, lasts := range map[string]float64{"50": 50, "3": 3} {
		c := comparisonOf(t, `setTimeout(() => console.log('t')); setImmediate(() => console.log('i')); const t = Date.now(); while (Date.now() - t < `+wait+`);`)
		end := time.Duration(lasts) * ms
		c.Add(t.Context(), withBusyWait(raceTrial("i t", 0, ran(firstImmediate, end), ran(firstTimer, end)), lasts), Default)
		if result := c.Result(Test{}); result.Verdict != results.Disagrees || result.Orderings[1].Explained {
			t.Errorf("after %s ms: %s, %s", wait, result.Verdict, result.Reason)
		}
	}
}

func TestAnExplainedOrderingHasTheStallThatPredictGivesIt(t *testing.T) {
	const source = `setTimeout(() => console.log('t'), 80); setImmediate(() => console.log('i')); const t = Date.now(); while (Date.now() - t < 30);`
	c := comparisonOf(t, source)
	c.Add(t.Context(), withBusyWait(raceTrial("t i", 80*ms, ran(firstTimer, 200*ms), ran(firstImmediate, 200*ms)), 30), Default)
	result := c.Result(Test{})
	if result.Verdict != results.Agrees || !result.Orderings[1].Explained {
		t.Fatalf("%s, %s", result.Verdict, result.Reason)
	}
	stall := time.Duration(result.Orderings[1].StallMS * float64(ms))
	for bound, want := range map[time.Duration]int{stall - ms: 1, stall: 2} {
		if prediction, err := c.predictor.Predict(t.Context(), bound); err != nil || len(prediction.Orderings) != want {
			t.Errorf("explained by %v, but within %v there are %d orderings, %v", stall, bound, len(prediction.Orderings), err)
		}
	}
}

func TestAnOrderingThatTheSearchMissedIsNotExplained(t *testing.T) {
	for trials, want := range map[int]results.Verdict{1: results.Inconclusive, 5: results.Disagrees} {
		whole := comparisonOf(t, `setTimeout(() => console.log('t')); setImmediate(() => console.log('i'))`)
		whole.prediction.Orderings = slices.DeleteFunc(whole.prediction.Orderings, func(o models.Ordering) bool { return o.Lines[0] == "t" })
		c := New(whole.predictor, whole.prediction, whole.stall)
		for range trials {
			c.Add(t.Context(), raceTrial("t i", 0, ran(firstTimer, 2*ms), ran(firstImmediate, 2*ms)), Default)
		}
		if result := c.Result(Test{}); result.Verdict != want {
			t.Errorf("%d trials: %s, want %s", trials, result.Verdict, want)
		}
	}
}

func TestAProgramThatActsOnItsClockNeverDisagreesForThat(t *testing.T) {
	c := comparisonOf(t, `setTimeout(() => {}); setImmediate(() => {}); const a = Date.now(); const b = Date.now(); console.log(b - a === 77 ? 'odd' : 'usual')`)
	for range 5 {
		trial := raceTrial("odd", 0, ran(firstTimer, 78*ms), ran(firstImmediate, 78*ms))
		trial.Readings = []timeline.Reading{{Marks: 2}, {Marks: 2, Value: 77}}
		c.Add(t.Context(), trial, Default)
	}
	if result := c.Result(Test{}); result.Verdict != results.Inconclusive || !strings.Contains(result.Reason, "acts on the times") {
		t.Errorf("%s, %s", result.Verdict, result.Reason)
	}
}

func TestATrialOfAnyModeBreaksAClaim(t *testing.T) {
	const source = `setTimeout(() => console.log('t'), 9); setImmediate(() => console.log('i'))`
	program := &programs.Program{Claims: []programs.Claim{{First: "i", Second: "t"}}}
	for mode, want := range map[Mode]results.Standing{Default: results.Holds, Stressed: results.Broken, Steered: results.Broken} {
		c := comparisonOf(t, source)
		c.Add(t.Context(), drivers.Trial{Lines: []string{"i", "t"}}, Default)
		if mode != Default {
			c.Add(t.Context(), drivers.Trial{Lines: []string{"t", "i"}}, mode)
		}
		result := c.Result(Test{})
		Claims{Breaking: 2 * ms}.Check(&result, program)
		if result.Claims[0].Standing != want || result.Trials != 1 {
			t.Errorf("mode %d: %+v", mode, result.Claims)
		}
	}
}

func TestASteeredTrialThatPrintsSomethingNewIsJudged(t *testing.T) {
	c := comparisonOf(t, `setTimeout(() => console.log('t')); setImmediate(() => console.log('i'))`)
	c.Add(t.Context(), drivers.Trial{Lines: []string{"i", "t"}}, Default)
	number := c.AddSteered(t.Context(), drivers.Trial{Lines: []string{"t", "t"}}, c.Unseen()[0])
	if result := c.Result(Test{}); number != 3 || result.Verdict != results.Disagrees || !result.Orderings[2].Seen() {
		t.Errorf("ordering %d, %s", number, result.Verdict)
	}
}

func TestADelayIsTheSumOfItsParts(t *testing.T) {
	c := comparisonOf(t, `setTimeout(() => {}); setImmediate(() => {})`)
	immediate := ran(firstImmediate, 0)
	immediate[1].At = 6 * ms
	c.Add(t.Context(), raceTrial("", 0, immediate, ran(firstTimer, 7*ms)), Default)
	delays := c.Result(Test{}).Delays
	at := slices.IndexFunc(delays, func(d results.Delay) bool { return d.Measured != nil })
	// The loop's own work between the two callbacks counts with the code ahead.
	if got, want := *delays[at].Parts, (results.Parts{LoopMS: 1, CodeAheadMS: 5.2, LeftMS: 0.8}); got != want || delays[at].MedianMS != 7 {
		t.Errorf("%v ms as %+v, want %+v", delays[at].MedianMS, got, want)
	}
}

// verdictOn judges one timer whose lateness in each trial comes from draw.
func verdictOn(trials int, noise Noise, draw func() float64) results.Verdict {
	late := make([]float64, trials)
	for i := range late {
		late[i] = draw()
	}
	interval, _ := medianInterval(late, Alpha)
	return Test{Alpha, noise}.judge(interval, late)
}

func TestAConstantErrorDisagreesAndLoadDoesNot(t *testing.T) {
	random, loud := rand.New(rand.NewPCG(1, 2)), Noise{High: time.Second}
	// A busy machine makes a share of the timers wait their turn.
	load := func(share, mean float64) float64 {
		if random.Float64() < share {
			return random.Float64() + mean*random.ExpFloat64()
		}
		return random.Float64()
	}
	for range 200 {
		if got := verdictOn(50, loud, func() float64 { return 5 + load(0.4, 30) }); got != results.Disagrees {
			t.Fatalf("always 5 ms late: %s", got)
		}
	}
	const runs = 2000
	for _, trials := range []int{8, 12, 50} {
		for _, mean := range []float64{2, 5, 30} {
			failed := 0
			for range runs {
				if verdictOn(trials, loud, func() float64 { return load(1, mean) }) == results.Disagrees {
					failed++
				}
			}
			if failed > runs/1000 {
				t.Errorf("%d trials that each wait %g ms on average: %d of %d runs failed", trials, mean, failed, runs)
			}
		}
	}
	if got := verdictOn(50, Noise{3 * ms, 4 * ms}, func() float64 { return 3.9 }); got != results.Inconclusive {
		t.Errorf("on a system that wakes processes every 4 ms: %s", got)
	}
}

func TestSameSplitsAlpha(t *testing.T) {
	// With no model to rule anything out, only the frequencies can tell the two apart.
	resultOf := func(trials, odd int) results.Result {
		c := comparisonOf(t, `require('child_process').execSync('true')`)
		for i := range trials {
			c.Add(t.Context(), drivers.Trial{Lines: []string{map[bool]string{true: "odd", false: "usual"}[i < odd]}}, Default)
		}
		result := c.Result(Test{})
		result.Runtime = &results.Runtime{}
		return result
	}
	for _, test := range []struct {
		trials, odd, checks int
		want                results.Standing
	}{{50, 8, 3, results.Broken}, {50, 8, 300, results.Holds}, {50, 25, 300, results.Broken}, {2, 2, 2, results.Unproven}} {
		group := []results.Result{resultOf(test.trials, test.odd), resultOf(test.trials, 0)}
		CheckSame(group, Alpha/float64(test.checks))
		if got := group[0].Claims[0].Standing; got != test.want {
			t.Errorf("%+v: %s", test, got)
		}
	}
}

func TestOnlyATimerThatIsDueAtOnceMayWaitForTheRuntimesOwnWork(t *testing.T) {
	for _, test := range []struct {
		asked, late time.Duration
		want        results.Verdict
	}{{20 * ms, 11 * ms, results.Disagrees}, {20 * ms, 4 * ms, results.Disagrees}, {ms, 11 * ms, results.Disagrees}, {ms, 4 * ms, results.Inconclusive}} {
		c := comparisonOf(t, fmt.Sprintf(`setTimeout(() => {}, %d); setImmediate(() => {})`, test.asked/ms))
		for range 10 {
			c.Add(t.Context(), raceTrial("", test.asked, ran(firstImmediate, 0), ran(firstTimer, test.asked+test.late)), Default)
		}
		delays := c.Result(Test{Alpha, Noise{High: time.Second}}).Delays
		if got := delays[slices.IndexFunc(delays, func(d results.Delay) bool { return d.Measured != nil })].Verdict; got != test.want {
			t.Errorf("%+v: %s", test, got)
		}
	}
}
