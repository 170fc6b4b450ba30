package compare

import (
	"slices"

	"evbench/results"
)

// A Timing is what one process printed of one benchmark.
type Timing struct {
	Name string
	// Hops callbacks took MS milliseconds, and were timed as Samples batches.
	Samples, Batch, Hops int
	MS                   float64
	// Waits holds evenly spaced quantiles of the samples.
	Waits []float64
}

// SummariseBenchmark gives the figures of a benchmark. Each process counts once, as the waits within one are not independent.
func SummariseBenchmark(timings []Timing) (b results.Benchmark) {
	var medians, rates, batches, all []float64
	for _, t := range timings {
		if len(t.Waits) > 0 && t.MS > 0 {
			b.Samples += t.Samples
			medians, all = append(medians, NewSeries(t.Waits).Median), append(all, t.Waits...)
			rates, batches = append(rates, 1000*float64(t.Hops)/t.MS), append(batches, float64(t.Batch))
		}
	}
	if len(medians) == 0 {
		return b
	}
	slices.Sort(all)
	series := NewSeries(medians)
	b.MedianMS, b.Median, b.TrialsMS = series.Median, series.MedianRange, thinned(medians)
	b.P99MS, b.PerSecond, b.Batch = significant(all[(99*len(all)-1)/100]), NewSeries(rates).Median, int(median(batches))
	return b
}
