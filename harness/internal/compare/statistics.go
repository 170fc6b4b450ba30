package compare

import (
	"math"
	"slices"

	"github.com/montanaflynn/stats"

	"evbench/results"
)

// shareAlpha makes the intervals that are shown 95% ones.
const shareAlpha = 0.05

// binomialTail is the chance of at most k successes in n.
func binomialTail(k, n int, p float64) float64 {
	if k < 0 {
		return 0
	}
	if mean := float64(n) * p; float64(k) > mean {
		// Terms shrink away from the mean, so the sum is always taken outwards.
		return 1 - binomialTail(n-k-1, n, 1-p)
	}
	logFactorial := func(i int) float64 {
		value, _ := math.Lgamma(float64(i + 1))
		return value
	}
	term := math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) + float64(k)*math.Log(p) + float64(n-k)*math.Log1p(-p))
	sum := 0.0
	for ; k >= 0 && term > sum*1e-15; k-- {
		sum += term
		term *= float64(k) / float64(n-k+1) * (1 - p) / p
	}
	return sum
}

// share is the Clopper-Pearson interval of a frequency. For something never
// seen it is the one-sided bound, 1 − 0.05^(1/n).
func share(seen, trials int) results.Interval {
	if seen == 0 {
		return results.Interval{High: 1 - math.Pow(shareAlpha, 1/float64(trials))}
	}
	upper := func(k int) float64 {
		low, high := 0.0, 1.0
		for k < trials && high-low > 1e-9 {
			if middle := (low + high) / 2; binomialTail(k, trials, middle) > shareAlpha/2 {
				low = middle
			} else {
				high = middle
			}
		}
		return high
	}
	return results.Interval{Low: 1 - upper(trials-seen), High: upper(seen)}
}

// allOnOneSide is Fisher's exact test for something seen in one group of trials and never in
// another: the chance of that, if it is as frequent in both.
func allOnOneSide(seen, trials, otherTrials int) float64 {
	chance := 1.0
	for i := range seen {
		chance *= float64(trials-i) / float64(trials+otherTrials-i)
	}
	return chance
}

// medianInterval gives the order statistics that hold the true median with
// chance 1 − alpha. With too few samples it gives their range, and false.
func medianInterval(samples []float64, alpha float64) (results.Interval, bool) {
	sorted, n := slices.Sorted(slices.Values(samples)), len(samples)
	// outside is how many samples may lie beyond each end.
	low, high := -1, (n-1)/2
	for low < high {
		if middle := (low + high + 1) / 2; binomialTail(middle, n, 0.5) <= alpha/2 {
			low = middle
		} else {
			high = middle - 1
		}
	}
	outside := max(low, 0)
	return results.Interval{Low: round(sorted[outside]), High: round(sorted[n-1-outside])}, low >= 0
}

// The library fails only on no samples, which no caller has.

func median(samples []float64) float64 {
	value, _ := stats.Median(samples)
	return round(value)
}

func percentile(samples []float64, percent float64) float64 {
	value, _ := stats.PercentileNearestRank(samples, percent)
	return round(value)
}

// round keeps microseconds.
func round(ms float64) float64 { return math.Round(ms*1000) / 1000 }

func histogram(samples []float64) results.Histogram {
	const bins = 24
	least, most := slices.Min(samples), slices.Max(samples)
	width := 0.1
	for step := 0; most-least >= width*(bins-1); step++ {
		width = round(width * [...]float64{2, 2.5, 2}[step%3])
	}
	h := results.Histogram{FromMS: round(math.Floor(least/width) * width), WidthMS: width}
	bin := func(sample float64) int { return max(int((sample-h.FromMS)/width), 0) }
	h.Counts = make([]int, bin(most)+1)
	for _, sample := range samples {
		h.Counts[bin(sample)]++
	}
	return h
}
