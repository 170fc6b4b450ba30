package scheduler

import "time"

// This file is what Chrome usually does. It decides which ordering is listed first, and rules none out.

// usual finds the candidate that a typical run takes.
func (c *selection) usual(candidates []*Task) (best int) {
	for i, t := range candidates[1:] {
		if c.usuallyPrecedes(t, candidates[best]) {
			best = i + 1
		}
	}
	return best
}

func (c *selection) usuallyPrecedes(t, other *Task) bool {
	frame := c.Frame()
	// An idle period usually follows the frame.
	awaitsFrame := func(t *Task) bool { return t.Priority == Idle && t.UsualDelay > 0 && frame != nil }
	switch {
	case awaitsFrame(t):
		return false
	case t == frame && awaitsFrame(other):
		return true
	case other != c.queued:
		return c.usualRunTime(t, other) < c.usualRunTime(other, t)
	case t.Priority > other.Priority && c.usuallyReady(t) <= c.clock.TypicalNow():
		return true
	case t.kind == crossThread:
		return c.ties(t) && c.usuallyReady(t) < c.usuallyReady(other)
	}
	return (!c.immediate.starved() || c.newPage) && c.usuallyReady(t) <= c.clock.Typical(c.turns[other.turn])
}

func (c *selection) usuallyReady(t *Task) time.Duration { return c.clock.Typical(t.At) + t.UsualDelay }

// usualRunTime is what a task is sorted by against another: its leeway counts unless its queue has woken since it fell due.
func (c *selection) usualRunTime(t, other *Task) time.Duration {
	if woke, found := c.lastWakeUp(t, other); found && c.usuallyReady(t) <= c.clock.Typical(woke) {
		return c.usuallyReady(t)
	}
	return c.usuallyReady(t) + t.leeway
}
