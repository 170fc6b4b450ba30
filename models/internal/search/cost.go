package search

import (
	"cmp"
	"time"

	"evbench/results"
)

// A Cost is what a path needs besides the loop's own rules.
type Cost struct {
	Stall time.Duration
	// Assumed counts the times that it leans on the runtime's unseen work, and Rare those that are rare.
	Assumed, Rare int
}

// Compare puts the likelier cost first. Any stall within the budget is taken to be likelier than a rare assumption.
func (c Cost) Compare(other Cost) int {
	return cmp.Or(cmp.Compare(c.Rare, other.Rare), cmp.Compare(c.Stall, other.Stall), cmp.Compare(c.Assumed, other.Assumed))
}

// Assume notes that the path needs something of the runtime's unseen work. An Option may call it.
func (c *Chooser) Assume(assumption results.Assumption) {
	c.Assumes = append(c.Assumes, assumption)
}

// CostOf counts a path's assumptions.
func CostOf(stall time.Duration, assumes results.Assumptions) Cost {
	cost := Cost{Stall: stall, Assumed: len(assumes)}
	for _, a := range assumes {
		if a.Rare {
			cost.Rare++
		}
	}
	return cost
}

// try gives the cost of the path if it took an option, and changes nothing.
func (c *Chooser) try(option Option) (cost Cost, feasible bool) {
	before := len(c.Assumes)
	stall, feasible := c.clock.Possible(option)
	cost = CostOf(stall, c.Assumes)
	c.Assumes = c.Assumes[:before]
	return cost, feasible
}

// Cheaper applies whichever of two conditions costs less. It is no choice point, so
// it is only for two reasons for the same step, which the program cannot tell apart.
func (c *Chooser) Cheaper(first, second Option) {
	firstCost, firstHolds := c.try(first)
	if firstHolds && firstCost.Stall == 0 && firstCost.Assumed == len(c.Assumes) {
		first()
		return
	}
	if secondCost, secondHolds := c.try(second); secondHolds && (!firstHolds || secondCost.Compare(firstCost) < 0) {
		second()
	} else {
		first()
	}
}
