package execution

import (
	"slices"

	"evbench/models/internal/clock"
)

// A Path is the option taken at each choice point. Repeating it repeats the execution.
type Path []uint16

// A Branch is a feasible option that an execution passed over.
type Branch struct {
	before Path
	option uint16
	// Cost is what the path needs up to and including the option.
	Cost
}

// Path leads to the branch and takes it.
func (b Branch) Path() Path { return append(slices.Clip(b.before), b.option) }

// Depth is the number of choices ahead of the branch.
func (b Branch) Depth() int { return len(b.before) }

// An Option is one way for the loop to go on. It states what must hold of the
// clock, and must touch nothing else, as it is also called to test feasibility.
type Option func()

// Always is an option that needs nothing of the clock.
func Always() {}

// Choose takes one of the feasible options and returns its index; the search
// comes back for the others. It prefers the one that a cold run usually takes,
// then those after it. With no feasible option the path is abandoned.
func (x *Execution) Choose(usual int, options ...Option) int {
	chosen := 0
	if len(options) > 1 {
		if depth := len(x.outcome.Path); depth < len(x.plan.Path) {
			chosen = int(x.plan.Path[depth])
		} else {
			chosen = x.branch(usual, options)
		}
		x.outcome.Path = append(x.outcome.Path, uint16(chosen))
	}
	if chosen >= len(options) {
		x.Abandon()
	}
	options[chosen]()
	x.checkClock()
	return chosen
}

// branch returns the first feasible option that assumes the least, or one past the last, and notes the others.
func (x *Execution) branch(usual int, options []Option) int {
	chosen := Branch{option: uint16(len(options))}
	for i := range options {
		index := (usual + i) % len(options)
		cost, feasible := x.try(options[index])
		if !feasible {
			continue
		}
		other := Branch{x.outcome.Path, uint16(index), cost}
		if int(chosen.option) == len(options) {
			chosen = other
			continue
		}
		if other.Assumed < chosen.Assumed {
			chosen, other = other, chosen
		}
		x.outcome.Branches = append(x.outcome.Branches, other)
	}
	return int(chosen.option)
}

func (x *Execution) checkClock() {
	if x.Clock.Effort > maxSolverEffort {
		panic(PastHorizon)
	}
	replaying := len(x.outcome.Path) < len(x.plan.Path)
	if !replaying && !x.plan.Distortion.fixesSchedule() && !x.Clock.Feasible() {
		x.Abandon()
	}
}

// Reached decides whether a deadline is no later than now, branching if both answers are feasible.
func (x *Execution) Reached(deadline, now clock.Instant) bool {
	switch {
	case x.Clock.Implied(deadline, now):
		return true
	case x.Clock.Implied(now.Add(x.Scale.Grain), deadline):
		return false
	}
	yes := func() { x.Clock.Require(deadline, now) }
	no := func() { x.Clock.RequireBefore(now, deadline) }
	if x.outcome.LoopSpun {
		// The search ends with this path, so it had better be one without stall.
		return x.Either(yes, no, x.Clock.Time(deadline) <= x.Clock.Time(now))
	}
	return x.Either(yes, no, x.Clock.UsuallyReached(deadline, now))
}

// Either chooses between two options, and reports whether it took the first.
func (x *Execution) Either(first, second Option, firstIsUsual bool) bool {
	usual := 1
	if firstIsUsual {
		usual = 0
	}
	return x.Choose(usual, first, second) == 0
}
