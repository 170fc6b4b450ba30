package search

import (
	"time"

	"evbench/models/internal/digest"
)

// Two reductions keep a search from trying orders that nothing can tell apart. Each only leaves branches
// unnoted, so a path means the same with and without them.
//
//   - State caching. A path ends at a state that another has reached with no more stall.
//   - Partial-order reduction. Where all that can happen next is independent, one order stands for the rest.

// A History is what one search has learnt from its executions so far.
type History struct {
	// outlines holds the part of each state that is quick to hash, and visited the least cost of each whole state.
	outlines map[digest.Digest]bool
	visited  map[digest.Digest]time.Duration
	// matched counts the paths that ended at a visited state, and fingerprints spaces out the tries while none does.
	matched      int
	fingerprints backOff
	// rehearsals is by the number of callbacks.
	rehearsals map[int]*backOff
}

// NewHistory starts a search.
func NewHistory() *History {
	return &History{outlines: map[digest.Digest]bool{}, visited: map[digest.Digest]time.Duration{}, rehearsals: map[int]*backOff{}}
}

// A backOff skips ever more chances at something that keeps failing.
type backOff struct{ failures, skipped int }

// due grants the first few chances, and then leaves ever longer gaps.
func (b *backOff) due(patience int) bool {
	if b.skipped < b.failures*b.failures/(patience*patience) {
		b.skipped++
		return false
	}
	b.skipped = 0
	b.failures++
	return true
}

type visit struct {
	state digest.Digest
	cost  time.Duration
}

// Reduces reports whether the next choice is a new one, in a search that may skip branches.
func (c *Chooser) Reduces() bool {
	return c.History != nil && len(c.Path) >= len(c.Repeat) && !c.Frozen
}

// Visit ends the path if the search has been in this state. The heap is slow to hash, so
// until some state has come twice, that is only done for an outline that has.
func (c *Chooser) Visit(outline digest.Digest, heap func() (digest.Digest, bool)) {
	const patience = 64
	h := c.History
	repeated := h.outlines[outline]
	h.outlines[outline] = true
	if !repeated && h.matched == 0 || !h.fingerprints.due(patience) {
		return
	}
	state, known := heap()
	if !known {
		return
	}
	state.Add(outline)
	cost := c.clock.Cost()
	if least, visited := h.visited[state]; visited && least <= cost {
		h.matched, h.fingerprints = h.matched+1, backOff{}
		panic(Visited)
	}
	c.visits = append(c.visits, visit{state, cost})
}

// Conclude adds the path's states to the history. Until then it may be run anew, and must not meet itself.
func (c *Chooser) Conclude() {
	for _, v := range c.visits {
		c.History.visited[v.state] = v.cost
	}
}

// TryIndependence may ask whether a number of callbacks, which are all that can happen next, are independent.
// The test gives the steps that they take together with those that they lead to, or 0 if they are not.
func (c *Chooser) TryIndependence(callbacks int, test func() (steps int)) {
	// With fewer, trying every order is as quick as the test.
	const worthTesting, patience = 4, 1
	if callbacks < worthTesting || c.Independent > 0 || c.Cautious {
		return
	}
	tries := c.History.rehearsals
	if tries[callbacks] == nil {
		tries[callbacks] = &backOff{}
	}
	if tries[callbacks].due(patience) {
		c.Independent = test()
	}
	if c.Independent > 0 {
		delete(tries, callbacks)
	}
}

// ChooseOne is Choose for an independent step, whose first few options each stand for all: a persistent set of one. It takes
// one that adds no stall, so that no order could be cheaper. Without such an option the path ends, and must be run with caution.
func (c *Chooser) ChooseOne(usual, few int, options ...Option) int {
	for i := range few {
		index := (usual + i) % few
		if cost, feasible := c.try(options[index]); feasible && cost.Stall <= c.clock.Stall() {
			if len(options) > 1 {
				c.Path = append(c.Path, uint16(index))
			}
			options[index]()
			c.Independent--
			return index
		}
	}
	panic(Infeasible)
}
