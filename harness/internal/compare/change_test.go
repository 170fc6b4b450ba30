package compare

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"evbench/results"
	"evbench/timeline"
)

// A machine is the state that all the trials of one run share.
type machine struct {
	// share is the part of the processor that is free, and late the mean delay of a wake-up that has to queue.
	share, late float64
}

var (
	idleMachine = machine{share: 1, late: 0.1}
	busyMachine = machine{share: 0.3, late: 3}
)

// run simulates a wait that is fixed ms asleep and work ms of computing.
func (m machine) run(random *rand.Rand, trials int, fixed, work float64) Series {
	speed, values := 1+0.3*random.Float64(), make([]float64, trials)
	for i := range values {
		values[i] = fixed + work*speed*(1+0.1*random.ExpFloat64())*(1+(1/m.share-1)*(0.5+random.Float64()))
		if fixed > 0 {
			values[i] += random.Float64() - 0.3 // the loop's clock counts whole milliseconds
		}
		if fixed > 0 && random.Float64() > m.share {
			values[i] += m.late * random.ExpFloat64()
		}
	}
	series := NewSeries(values)
	// The share is read over a moment, so it is rough.
	series.Fixed, series.CPUShare, series.Noise = fixed, m.share*(0.9+0.3*random.Float64()), 3*m.late
	if fixed > 0 {
		series.Blur = 1
	}
	return series
}

// slowerIn counts the runs, of 1,000, that are judged slower than their baselines.
func slowerIn(baseline, run func(*rand.Rand) Series) (slower int) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		if (Rule{Threshold: 0.1}).Change(baseline(random), run(random)).Verdict == results.Slower {
			slower++
		}
	}
	return slower
}

func TestAChangeIsCaughtAndNoneIsMadeUp(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	type wait struct{ fixed, work float64 }
	for _, test := range []struct {
		name          string
		before, after wait
		least, most   int
	}{
		{"the same timer", wait{20, 0}, wait{20, 0}, 0, 0},
		{"the same short timer", wait{1, 0}, wait{1, 0}, 0, 0},
		{"the same timer behind code", wait{20, 30}, wait{20, 30}, 0, 0},
		{"the same microtask", wait{0, 5e-5}, wait{0, 5e-5}, 0, 0},
		{"a timer 5% slower", wait{100, 0}, wait{105, 0}, 0, 0},
		{"a timer 25% slower", wait{20, 0}, wait{25, 0}, 950, 1000},
		{"code that takes 40 times as long", wait{0, 5}, wait{0, 200}, 1000, 1000},
	} {
		for _, before := range []machine{idleMachine, busyMachine} {
			for _, after := range []machine{idleMachine, busyMachine} {
				for _, trials := range []int{6, 50} {
					if trials == 6 && before == busyMachine && test.least > 0 {
						continue // too few to show what the baseline is without its load
					}
					slower := slowerIn(
						func(random *rand.Rand) Series { return before.run(random, trials, test.before.fixed, test.before.work) },
						func(random *rand.Rand) Series { return after.run(random, trials, test.after.fixed, test.after.work) })
					if slower < test.least || slower > test.most {
						t.Errorf("%s, %d trials, on %v and then %v: slower in %d of 1,000", test.name, trials, before, after, slower)
					}
				}
			}
		}
	}
}

func TestCodeThatIsTwiceAsSlowIsCaughtOnAnIdleMachine(t *testing.T) {
	slower := slowerIn(
		func(random *rand.Rand) Series { return idleMachine.run(random, 6, 0, 1e-3) },
		func(random *rand.Rand) Series { return idleMachine.run(random, 6, 0, 2e-3) })
	if slower < 950 {
		t.Errorf("slower in %d of 1,000", slower)
	}
}

func TestARandomDelayIsNoSlowdown(t *testing.T) {
	run := func(random *rand.Rand) Series {
		values := make([]float64, 50)
		for i := range values {
			values[i] = 100 * random.Float64()
		}
		series := NewSeries(values)
		series.Fixed, series.Blur = series.Median, 1 // it is shown under its middle delay
		return series
	}
	if slower := slowerIn(run, run); slower > 0 {
		t.Errorf("slower in %d of 1,000", slower)
	}
}

func TestALongerTimerIsCaughtOnAnOverloadedMachine(t *testing.T) {
	overloaded := machine{share: 0.1, late: 12}
	slower := slowerIn(
		func(random *rand.Rand) Series { return overloaded.run(random, 50, 20, 0) },
		func(random *rand.Rand) Series { return overloaded.run(random, 50, 25, 0) })
	if slower < 950 {
		t.Errorf("slower in %d of 1,000", slower)
	}
}

func TestVerdictsOnAChange(t *testing.T) {
	series := func(values ...float64) Series {
		var trials []float64
		for range 10 {
			trials = append(trials, values...)
		}
		s := NewSeries(trials)
		s.Blur = 1
		return s
	}
	for _, test := range []struct {
		name          string
		before, after Series
		want          results.Trend
	}{
		{"equal", series(11, 11.2), series(11.1, 11.3), results.Same},
		{"within the clock's tick", series(1.1), series(1.9), results.Same},
		{"far slower", series(11), series(202), results.Slower},
		{"far faster", series(202), series(11), results.Faster},
		{"slower in most trials", series(11), series(11, 202, 202, 202, 202), results.Slower},
		{"slower in half of them", series(11), series(11, 202), results.Unsure},
		{"too few trials", NewSeries([]float64{11, 11}), series(202), results.Unsure},
	} {
		change := Rule{Threshold: 0.1}.Change(test.before, test.after)
		if change.Verdict != test.want || change.Low > change.Ratio || change.Ratio > change.High {
			t.Errorf("%s: %+v, want %s", test.name, change, test.want)
		}
	}
}

func TestDelaysMatchAfterAnEdit(t *testing.T) {
	timer := func(line int, asked float64) results.Delay {
		return results.Delay{Place: timeline.Place{Line: line}, AskedMS: asked}
	}
	before := results.Result{
		Source: "setTimeout(a, 10);\nsetTimeout(b, 20);\nsetTimeout(gone, 7);\nsetTimeout(c, 20);\n",
		Delays: []results.Delay{timer(1, 10), timer(2, 20), timer(3, 7), timer(4, 20)},
	}
	after := results.Result{
		Source: "// new\n  setTimeout(c,  20);\r\nsetTimeout(b, 25);\nsetImmediate(d);\nsetTimeout(a, 10);\n",
		Delays: []results.Delay{timer(2, 20), timer(3, 25), timer(5, 10), {Place: timeline.Place{Line: 4}, Kind: timeline.Immediate}},
	}
	if got, want := PairDelays(before, after), (map[int]int{0: 3, 1: 1, 2: 0}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABenchmarkCountsEachProcessOnce(t *testing.T) {
	b := SummariseBenchmark([]Timing{
		{Samples: 9000, Batch: 10, Hops: 90000, MS: 90, Waits: []float64{0.001, 0.001, 0.001, 0.001, 0.009}},
		{Samples: 1, Batch: 1, Hops: 1, MS: 4, Waits: []float64{4}},
		{Samples: 1, Batch: 1, Hops: 1, MS: 2, Waits: []float64{2}},
		{}, // it was never called back
	})
	want := results.Benchmark{Samples: 9002, Batch: 1, MedianMS: 2, Median: results.Interval{Low: 0.001, High: 4}, TrialsMS: []float64{0.001, 2, 4}, P99MS: 4, PerSecond: 500}
	if !reflect.DeepEqual(b, want) {
		t.Errorf("got %+v, want %+v", b, want)
	}
}
