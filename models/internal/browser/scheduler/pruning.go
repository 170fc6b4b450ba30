package scheduler

import (
	"evbench/models/internal/clock"
	"evbench/models/internal/search"
)

// This file is what the search may skip. None of it is a rule of Chrome's: under an unpruned
// plan all of it is switched off, and a test requires the same orderings either way.

const (
	// maxRivals bounds the delayed tasks that one pick is compared with. The rest are due later still.
	maxRivals = 16
	// maxBlockers is how many of the latest precise tasks are searched for one that held another back.
	maxBlockers = 64
)

// choose picks the next task among candidates, and returns when it became ready.
func (c *selection) choose(candidates []*Task) (next *Task, ready clock.Instant) {
	prunes := c.x.Prunes()
	options := make([]search.Option, len(candidates))
	for i, t := range candidates {
		options[i] = search.Always
		if prunes {
			options[i] = func() { ready = c.requireNext(t) }
		}
	}
	next = candidates[c.x.Choose(c.usual(candidates), options...)]
	if !prunes {
		// The conditions hold choices of their own then, and an option may not.
		c.x.Choose(0, func() { ready = c.requireNext(next) })
	}
	return next, ready
}

// either requires one of two reasons for the same pick. The program cannot tell them apart, so only the cheaper is kept.
func (s *Scheduler) either(first, second search.Option) {
	switch {
	case s.x.Prunes():
		s.x.Cheaper(first, second)
	case s.x.Either(search.Always, search.Always, true):
		first()
	default:
		second()
	}
}

// chainFor finds the chain whose last task is sure to precede a new one, or -1. Only the head of a chain is ever a candidate.
func (s *Scheduler) chainFor(t *Task) int {
	best, bestDue := -1, clock.Instant{}
	if !s.x.Prunes() {
		return best
	}
	for i, chain := range s.delayed.chains {
		last := chain[len(chain)-1]
		alike := last.leeway == t.leeway && last.Priority == t.Priority && last.Group == t.Group
		if alike && s.clock.Implied(last.At, t.At) && (best < 0 || s.Between(bestDue, last.At) > 0) {
			best, bestDue = i, last.At
		}
	}
	return best
}

func (c *selection) rivals() []*Task {
	if !c.x.Prunes() {
		return c.timed
	}
	return c.timed[:min(len(c.timed), maxRivals)]
}

func (s *Scheduler) possibleBlockers() []*Task {
	precise := s.delayed.precise
	if !s.x.Prunes() {
		return precise
	}
	return precise[max(len(precise)-maxBlockers, 0):]
}
