package compare

import (
	"slices"
	"time"

	"evbench/results"
	"evbench/timeline"
)

// mostStretches bounds the rows of one interval. The last takes all its remaining firings.
const mostStretches = 6

// stretches splits the firings of each interval wherever a schedule changes their delay, since the median of a late
// firing and a punctual one is a delay that neither has. An interval that keeps its pace is left out.
type stretches map[site][]results.Firings

func stretchesOf(schedule []timeline.Mark) stretches {
	// Where one line sets several intervals, the first to reach a firing speaks for all.
	delays := map[site][]time.Duration{}
	for _, f := range firings(schedule) {
		if f.number > len(delays[f.site]) {
			delays[f.site] = append(delays[f.site], f.delay)
		}
	}
	all := stretches{}
	for at, each := range delays {
		split := []results.Firings{{From: 1}}
		for i, delay := range each {
			if last := &split[len(split)-1]; (delay-each[last.From-1]).Abs() > granularity && len(split) < mostStretches {
				last.To = i
				split = append(split, results.Firings{From: i + 1})
			}
		}
		if len(split) > 1 {
			all[at] = split
		}
	}
	return all
}

// firings measures the timers in some marks, and gives each stretch of an interval a site of its own.
func (s stretches) firings(marks []timeline.Mark) []firing {
	all := firings(marks)
	for i, f := range all {
		if split, found := s[f.site]; found {
			all[i].stretch = split[slices.IndexFunc(split, func(stretch results.Firings) bool { return stretch.Include(f.number) })]
		}
	}
	return all
}
