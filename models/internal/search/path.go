// Package search holds the choices of an execution: the path that it takes, the branches left to backtrack to,
// and the reductions that leave some of those out.
package search

import (
	"math/rand/v2"
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/results"
)

// A Path is the option taken at each choice point. Repeating it repeats the execution.
type Path []uint16

// A Branch is a feasible option that an execution passed over.
type Branch struct {
	before Path
	option uint16
	// Cost is what the path needs up to and including the option.
	Cost
	// Surprises counts the choices on the way at which a cold run usually goes another.
	Surprises int
}

// Path leads to the branch and takes it.
func (b Branch) Path() Path { return append(slices.Clip(b.before), b.option) }

// Depth is the number of choices ahead of the branch.
func (b Branch) Depth() int { return len(b.before) }

// A Stop is the panic with which a Chooser ends an execution.
type Stop uint8

// The stops.
const (
	// Infeasible means that the path's constraints cannot hold within the budget.
	Infeasible Stop = iota
	// TooHard means that solving them has taken too long.
	TooHard
	// Visited means that another path has gone on from the same state.
	Visited
)

// maxSolverEffort takes about a second.
const maxSolverEffort = 200_000_000

// A Chooser makes the choices of one execution.
type Chooser struct {
	// Repeat is the choices to make first. After them, each is the first that is feasible.
	Repeat Path
	// Forced goes on along the path whether or not it is still feasible.
	Forced bool
	// Last says that the search will end with this path.
	Last bool
	// Frozen ends the path at any choice, while the program is only being tried out.
	Frozen bool
	// History, if set, allows reductions. Cautious rules out those that take one order for all.
	History  *History
	Cautious bool
	// Independent counts the coming steps that are known to be independent.
	Independent int
	// Dice, if set, makes each new choice at random, and not as usual.
	Dice *rand.Rand
	// OnBranch, if set, is called ahead of each choice that the search may come back to.
	OnBranch func()
	// Surprises is that of the branch that Repeat leads to, and counts on from there.
	Surprises int

	// Path is every choice made, and Branches the feasible ones not taken beyond Repeat.
	Path     Path
	Branches []Branch
	// Assumes has an entry for each time that the path leans on the runtime's unseen work.
	Assumes results.Assumptions

	clock  *clock.Clock
	grain  time.Duration
	visits []visit
}

// NewChooser starts a path. Grain is the smallest step of the clock that the loop can see.
func NewChooser(c *clock.Clock, grain time.Duration, repeat Path) *Chooser {
	return &Chooser{Repeat: repeat, Path: make(Path, 0, len(repeat)+8), clock: c, grain: grain}
}

// An Option is one way for the loop to go on. It states what must hold of the
// clock, and must touch nothing else, as it is also called to test feasibility.
type Option func()

// Always is an option that needs nothing of the clock.
func Always() {}

// Choose takes one of the feasible options and returns its index; the search
// comes back for the others. It prefers the one that a cold run usually takes,
// then those after it. With no feasible option the path is abandoned.
func (c *Chooser) Choose(usual int, options ...Option) int {
	chosen := 0
	if c.Frozen {
		panic(Infeasible)
	}
	if len(options) > 1 {
		depth, noted := len(c.Path), len(c.Branches)
		if depth < len(c.Repeat) {
			chosen = int(c.Repeat[depth])
		} else {
			chosen = c.branch(usual, options)
		}
		if c.OnBranch != nil && (depth < len(c.Repeat) || len(c.Branches) > noted) {
			c.OnBranch()
		}
		c.Path = append(c.Path, uint16(chosen))
	}
	if chosen >= len(options) {
		panic(Infeasible)
	}
	options[chosen]()
	c.Check()
	return chosen
}

// branch returns the first feasible option that assumes the least, or one past the last, and notes the others.
func (c *Chooser) branch(usual int, options []Option) int {
	chosen, first := Branch{option: uint16(len(options))}, usual
	if c.Dice != nil {
		first = c.Dice.IntN(len(options))
	}
	for i := range options {
		index := (first + i) % len(options)
		cost, feasible := c.try(options[index])
		if !feasible {
			continue
		}
		other := Branch{c.Path, uint16(index), cost, c.Surprises + 1}
		if int(chosen.option) == len(options) {
			chosen = other
			continue
		}
		if other.Assumed < chosen.Assumed {
			chosen, other = other, chosen
		}
		c.Branches = append(c.Branches, other)
	}
	if c.Dice != nil && int(chosen.option) != usual {
		c.Surprises++
	}
	return int(chosen.option)
}

// Check stops a path that can no longer happen.
func (c *Chooser) Check() {
	if c.clock.Effort > maxSolverEffort {
		panic(TooHard)
	}
	replaying := len(c.Path) < len(c.Repeat)
	if !replaying && !c.Forced && !c.clock.Feasible() {
		panic(Infeasible)
	}
}

// Reached decides whether a deadline is no later than now, branching if both answers are feasible.
func (c *Chooser) Reached(deadline, now clock.Instant) bool {
	switch {
	case c.clock.Implied(deadline, now):
		return true
	case c.clock.Implied(now.Add(c.grain), deadline):
		return false
	}
	yes := func() { c.clock.Require(deadline, now) }
	no := func() { c.clock.RequireBefore(now, deadline) }
	if c.Last {
		// The search ends with this path, so it had better be one without stall.
		return c.Either(yes, no, c.clock.Time(deadline) <= c.clock.Time(now))
	}
	return c.Either(yes, no, c.clock.UsuallyReached(deadline, now))
}

// Either chooses between two options, and reports whether it took the first.
func (c *Chooser) Either(first, second Option, firstIsUsual bool) bool {
	usual := 1
	if firstIsUsual {
		usual = 0
	}
	return c.Choose(usual, first, second) == 0
}
