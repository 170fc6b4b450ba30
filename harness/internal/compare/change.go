package compare

import (
	"slices"
	"strconv"

	"evbench/results"
)

const (
	// FewestToCompare trials on each side keep chance from passing for a change.
	FewestToCompare = 5
	// drift is how much a machine's speed can differ between two runs of the same code. It was measured on shared cores.
	drift = 1.3
	// shortest keeps a ratio finite.
	shortest = 1e-7
)

// A Series is one wait as the trials of one run showed it, in milliseconds.
type Series struct {
	Trials        int
	Least, Median float64
	// MedianRange and QuartileRange are the intervals of the median and of the lower quartile.
	MedianRange, QuartileRange results.Interval
	// Fixed is the part that the program or the loop's rules ask for, which no machine makes longer or shorter.
	Fixed float64
	// Blur is the change that is too small to mean anything. It is 0 for a wait in which the process never sleeps.
	Blur float64
	// Noise is how late the control timer ran, and CPUShare is that of results.Run.
	Noise, CPUShare float64
}

// NewSeries takes one value for each trial, and at least one.
func NewSeries(trials []float64) Series {
	sorted := slices.Sorted(slices.Values(trials))
	return Series{
		Trials: len(sorted), Least: sorted[0], Median: significant((sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2),
		MedianRange: quantileInterval(sorted, 0.5, shareAlpha), QuartileRange: quantileInterval(sorted, 0.25, Alpha),
	}
}

// quantileInterval gives the order statistics that hold a quantile with chance 1 − alpha, or the extremes if there are too few.
func quantileInterval(sorted []float64, quantile, alpha float64) results.Interval {
	outside := func(p float64) (count int) {
		for binomialTail(count+1, len(sorted), p) <= alpha/2 {
			count++
		}
		return count
	}
	return results.Interval{Low: sorted[outside(quantile)], High: sorted[len(sorted)-1-outside(1-quantile)]}
}

// significant keeps five digits.
func significant(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 5, 64), 64) // it reads its own output
	return rounded
}

// A Rule is how one change is judged.
type Rule struct {
	// Threshold is the least change that counts, as a share: 0.1 for 10%.
	Threshold float64
	// SameRun says that both sides were measured together, so that the machine had no time to drift.
	SameRun bool
}

// Change holds a series against its baseline.
//
// The trials of one run share the state of the machine, so a test of two samples, which takes them to be independent, finds
// that any two runs differ. Here a change must be more than the machine could have made: see exceeds.
func (r Rule) Change(baseline, series Series) results.Change {
	ratio := func(over, under float64) float64 { return significant(max(over, shortest) / max(under, shortest)) }
	change := results.Change{
		Ratio: ratio(series.Median, baseline.Median), BaselineMS: baseline.Median, Verdict: results.Unsure,
		Low: ratio(series.MedianRange.Low, baseline.MedianRange.High), High: ratio(series.MedianRange.High, baseline.MedianRange.Low),
	}
	blur := max(baseline.Blur, series.Blur)
	switch {
	case min(baseline.Trials, series.Trials) < FewestToCompare:
	case r.asksMore(series, baseline), r.exceeds(series, baseline):
		change.Verdict = results.Slower
	case r.asksMore(baseline, series), r.exceeds(baseline, series):
		change.Verdict = results.Faster
	case !r.past(series.MedianRange.High, baseline.MedianRange.Low, blur) && !r.past(baseline.MedianRange.High, series.MedianRange.Low, blur):
		change.Verdict = results.Same
	}
	return change
}

func (r Rule) past(long, short, blur float64) bool { return long-short > max(r.Threshold*short, blur) }

// asksMore reports whether the fixed part of one wait is past the quickest trial of another, whose own fixed part is shorter.
// That holds under any load. A wait that can come well before its fixed part, as a random delay does, has none to speak of.
func (r Rule) asksMore(long, short Series) bool {
	blur := max(long.Blur, short.Blur)
	isFloor := func(s Series) bool { return s.Fixed > 0 && s.Least >= s.Fixed-2*blur }
	return isFloor(long) && isFloor(short) && r.past(long.Fixed, max(short.Fixed, short.Least), blur)
}

// exceeds reports whether one wait is past another even after all that the machine can have added to it is taken off.
//
// Load only adds time, so the luckiest trials show a wait best, and their quartiles are compared. A slowdown
// that spares a quarter of the trials shows in the medians, if it is far more than the control timer's lateness.
func (r Rule) exceeds(long, short Series) bool {
	stretch, wakeUp, blur := 1.0, 0.0, max(long.Blur, short.Blur)
	if !r.SameRun {
		stretch = drift
	}
	// A busy baseline counts too: a core that never sleeps can be the quicker to answer.
	for _, side := range []Series{long, short} {
		if (results.Run{CPUShare: side.CPUShare}).Busy() {
			stretch = max(stretch, drift/side.CPUShare)
			wakeUp = max(wakeUp, side.Noise)
		}
	}
	if blur == 0 {
		wakeUp = 0
	}
	// A model that gives the shorter wait more time than it took may be as far out for the longer.
	fixed := max(long.Fixed-max(short.Fixed-short.QuartileRange.Low, 0), 0)
	least := func(wait, late float64) float64 { return min(wait, fixed) + max(wait-fixed-late, 0)/stretch }
	return long.Median > short.Median && r.past(least(long.QuartileRange.Low, wakeUp), short.QuartileRange.High, blur) ||
		r.past(least(long.MedianRange.Low, noiseFactor*wakeUp), short.MedianRange.High, blur)
}

// TrialsKept bounds the values that a file stores for one wait.
const TrialsKept = 200

// thinned sorts values, and keeps at most TrialsKept evenly spaced ones. Fewer only make an interval wider.
func thinned(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	kept := make([]float64, min(len(sorted), TrialsKept))
	for i := range kept {
		kept[i] = significant(sorted[(2*i+1)*len(sorted)/(2*len(kept))])
	}
	return kept
}
