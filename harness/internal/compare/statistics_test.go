package compare

import (
	"math"
	"math/rand/v2"
	"testing"

	"evbench/results"
)

func TestShareAgainstPublishedIntervals(t *testing.T) {
	for _, test := range []struct {
		seen, trials int
		low, high    float64
	}{
		{5, 10, 0.1871, 0.8129},
		{1, 10, 0.0025, 0.4450},
		{10, 10, 0.6915, 1},
		{0, 50, 0, 0.0582},
		{50_000, 100_000, 0.4969, 0.5031},
	} {
		if got := share(test.seen, test.trials); math.Abs(got.Low-test.low) > 1e-4 || math.Abs(got.High-test.high) > 1e-4 {
			t.Errorf("%d of %d: %v, want %v to %v", test.seen, test.trials, got, test.low, test.high)
		}
	}
}

func TestMedianIntervalCoversTheMedian(t *testing.T) {
	const runs, alpha = 4000, 0.05
	random, missed := rand.New(rand.NewPCG(3, 4)), 0
	for range runs {
		samples := make([]float64, 30)
		for i := range samples {
			samples[i] = 100 * random.ExpFloat64()
		}
		if interval, _ := medianInterval(samples, alpha); interval.Low > 100*math.Ln2 || interval.High < 100*math.Ln2 {
			missed++
		}
	}
	// With 30 samples the exact chance of a miss is 4.3%.
	if missed < runs*3/100 || missed > runs*alpha {
		t.Errorf("missed %d of %d times", missed, runs)
	}
	if interval, enough := medianInterval([]float64{3, 1, 2}, alpha); enough || interval != (results.Interval{Low: 1, High: 3}) {
		t.Errorf("three samples give %v, %v", interval, enough)
	}
}

func TestHistogramKeepsEverySample(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		samples, scale := make([]float64, 1+random.IntN(40)), math.Pow(10, 6*random.Float64()-2)
		for i := range samples {
			samples[i] = 100 + scale*random.Float64()
		}
		h, total := histogram(samples), 0
		for _, count := range h.Counts {
			total += count
		}
		if total != len(samples) || len(h.Counts) > 25 {
			t.Fatalf("%v gives %+v", samples, h)
		}
	}
}
