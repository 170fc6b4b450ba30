package reports

import (
	"slices"

	"evbench/results"
)

// clearGap is how far apart two 95% intervals must lie. A mere gap would flag chance among many rows, and trifles in long runs.
const clearGap = 0.05

// uneven reports whether two sides both have a row's ordering, with clearly different frequencies.
func (p *program) uneven(r row) bool {
	highestLow, lowestHigh := 0.0, 1.0
	for s, number := range r.numbers {
		if seen := p.sides[s].sightings(number); seen != nil {
			highestLow, lowestHigh = max(highestLow, seen.Share.Low), min(lowestHigh, seen.Share.High)
		}
	}
	return highestLow-lowestHigh > clearGap
}

func (p *program) hasUneven() bool { return slices.ContainsFunc(p.rows, p.uneven) }

// frequency adds up a row's share of the default trials of each side.
func (p *program) frequency(r row) (sum float64) {
	for s, number := range r.numbers {
		if seen := p.sides[s].sightings(number); seen != nil {
			sum += float64(seen.Observed) / float64(p.sides[s].Trials)
		}
	}
	return sum
}

// sightings is nil unless the side has an ordering of that number, and made default trials.
func (s side) sightings(number int) *results.Sightings {
	if number == 0 || s.Trials == 0 {
		return nil
	}
	return s.Orderings[number-1].Sightings
}
