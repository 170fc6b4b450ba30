package compare

import (
	"context"
	"slices"

	"evbench/drivers"
	"evbench/timeline"
)

// Unseen lists the predicted orderings that no default trial printed, by their numbers.
func (c *Comparison) Unseen() []int {
	var numbers []int
	for i, e := range c.entries {
		if e.standing == predicted && e.observed == 0 && !e.Endless {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Schedule gives the marks of an ordering's witness.
func (c *Comparison) Schedule(number int) []timeline.Mark {
	_, marks := c.predictor.Witness(&c.entries[number-1].Ordering)
	return marks
}

// AddSteered judges a trial that was steered towards an ordering, whatever it printed.
// It returns the number of the ordering that it confirmed for the first time, or 0.
func (c *Comparison) AddSteered(ctx context.Context, trial drivers.Trial, target int) int {
	c.entries[target-1].steered++
	found := c.admit(ctx, trial, Steered)
	if found == nil || found.observed > 0 || found.reached > 1 || trial.Ending != drivers.Finished {
		return 0
	}
	return slices.Index(c.entries, found) + 1
}

// Confirmed reports whether a steered trial has printed an ordering.
func (c *Comparison) Confirmed(number int) bool { return c.entries[number-1].reached > 0 }

// SetScript names the file that reproduces an ordering.
func (c *Comparison) SetScript(number int, name string) { c.entries[number-1].script = name }
