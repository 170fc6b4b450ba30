package models

import "evbench/models/internal/execution"

// Schedules that make an assumption come last, and there can be very many. They have
// bounds of their own, so that they neither stop a search nor bury its result.
const (
	// maxAssumedEffort takes about half a second.
	maxAssumedEffort = 500_000
	maxRareOrderings = 50
)

// assumedSearch is how far a search has come among them.
type assumedSearch struct {
	effort int
	// plain counts the orderings that were found with no assumption, and likely those found with no rare one.
	plain, likely int
}

// admitsAssumed counts a schedule against those bounds, and reports whether it is within them.
func (g *gathering) admitsAssumed(s schedule) bool {
	a, found, rare := &g.assumed, len(g.Orderings), s.least.Rare > 0
	if a.effort == 0 {
		a.plain, a.likely = found, found
	}
	if !rare {
		a.likely = found + 1
	}
	a.effort += s.Effort
	fits := a.effort <= maxAssumedEffort && g.effort+s.Effort <= g.maxEffort && found < min(a.likely+maxRareOrderings, MaxOrderings)
	ends := s.Ending == execution.Finished || s.Ending == execution.Abandoned || s.Ending == execution.Unmodelled
	if fits && (ends || g.Endless) {
		return true
	}
	g.AssumedLeftOut = true
	g.LikelyLeftOut = g.LikelyLeftOut || !rare && found > a.plain
	if g.LikelyLeftOut {
		g.note("The list is partial: the runtime's own work can change the order in too many ways.")
	} else {
		g.note("Only some of the ways in which the runtime's own work could change the order were searched.")
	}
	return false
}
