package compare

import (
	"slices"
	"time"

	"evbench/results"
	"evbench/timeline"
)

// A Test is the strictness of one statistical check.
type Test struct {
	// Alpha is this check's part of the run's.
	Alpha float64
	Noise Noise
}

// Noise is how late the control timer ran.
type Noise struct {
	// Low is the 10th percentile, which the machine adds even to a lucky timer, and High the 95th.
	Low, High time.Duration
}

const (
	// noiseFactor allows for a timer that waits on several wake-ups, each as late as the control's.
	noiseFactor = 8
	// sameAmount is how far apart, in ms, two equal latenesses can seem: Node's clock counts whole milliseconds.
	sameAmount = 1.5
	// fewestAlike trials, and a quarter of all, must be late by the same amount to show a constant error.
	fewestAlike = 8
)

// judge takes the interval of a timer's median residual, and the least certain lateness of each trial.
func (t Test) judge(residual results.Interval, least []float64) results.Verdict {
	const earliest = -1
	switch {
	case residual.Low >= earliest && residual.High <= timeline.Milliseconds(Slack):
		return results.Agrees
	case residual.High < earliest, residual.Low > timeline.Milliseconds(Slack+noiseFactor*t.Noise.High), t.isConstantError(least):
		return results.Disagrees
	}
	return results.Inconclusive
}

// isConstantError reports whether no firing was on time, and the luckiest trials were all late by the same amount.
// Load only adds to a delay, and by a different amount each time, so the luckiest trials show the delay without it.
// A system that wakes processes only on its own ticks is the exception, and there the control is never on time either.
func (t Test) isConstantError(least []float64) bool {
	sorted, alike := slices.Sorted(slices.Values(least)), max(fewestAlike, len(least)/4)
	return len(sorted) >= alike && sorted[0] > timeline.Milliseconds(Slack+2*t.Noise.Low) && sorted[alike-1]-sorted[0] <= sameAmount
}
