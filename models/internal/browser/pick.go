package browser

import (
	"slices"
	"sort"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

const (
	// maxPassed delayed tasks can run while an immediate one waits.
	maxPassed = 3
	// slight is about what a small piece of Chrome's own work takes.
	slight = 4 * time.Millisecond
	// maxRivals bounds the delayed tasks that one pick is compared with. The rest are due later still.
	maxRivals = 16
)

// A contest is the tasks that could run next. The only question that the loop
// asks is which of them does, so each path is a different sequence of tasks.
type contest struct {
	*page
	// queued is the first immediate task, or nil.
	queued *task
	// timed is the delayed tasks that no other is sure to precede, soonest first.
	timed    []*task
	arriving []*task
	// began is when the last task ended.
	began clock.Instant
	// crowded says that a new page's own tasks are queued, and take the turns that are kept for immediate ones.
	crowded bool
}

// pickTask waits for the next task, and returns nil when none is left.
func (p *page) pickTask() *task {
	c := p.gather()
	candidates := c.candidates()
	if len(candidates) == 0 {
		return nil
	}
	var arrived clock.Instant
	options := make([]execution.Option, len(candidates))
	for i, t := range candidates {
		options[i] = func() { arrived = c.win(t) }
	}
	winner := candidates[p.x.Choose(c.usual(candidates), options...)]
	if c.queued == nil {
		p.streak = 0
		p.x.Waited("waiting", c.began)
	}
	p.queues.count(winner, c.ties(winner))
	if winner.at = arrived; winner.kind == delayedTask {
		p.delayed.last = winner
	}
	if p.deferring() {
		p.input.deferredTurns = append(p.input.deferredTurns, len(p.turns))
	}
	p.turns = append(p.turns, p.x.Clock.Now())
	p.remove(winner)
	return winner
}

func (p *page) gather() contest {
	c := contest{page: p, began: p.x.Clock.Now(), crowded: p.age() < slight}
	p.arrivals = slices.DeleteFunc(p.arrivals, hasLeft)
	for _, t := range p.arrivals {
		if (t.after == nil || t.after.left) && !p.deferred(t) {
			c.arriving = append(c.arriving, t)
		}
	}
	if !p.deferring() {
		c.queued, c.timed = p.queues.first(), p.delayed.heads(p.x.Clock)
	}
	return c
}

// ties reports whether age alone decides between a task and the queued one.
func (c *contest) ties(t *task) bool { return c.queued != nil && t.priority == c.queued.priority }

func (c *contest) candidates() []*task {
	if c.queued == nil {
		return slices.Concat(c.timed, c.arriving)
	}
	candidates := []*task{c.queued}
	for _, t := range c.timed {
		if t.priority > c.queued.priority || c.ties(t) && t.turn < c.queued.turn {
			candidates = append(candidates, t)
		}
	}
	for _, t := range c.arriving {
		if t.priority > c.queued.priority || c.ties(t) && t.order < c.queued.order || t == c.frames.task {
			candidates = append(candidates, t)
		}
	}
	return candidates
}

// usual finds the candidate that a typical run takes.
func (c *contest) usual(candidates []*task) (best int) {
	readyAt := func(t *task) time.Duration { return c.x.Clock.Typical(t.at) + t.typical }
	rank := func(t, other *task) time.Duration {
		if woke, found := c.wakeUp(t, other); found && readyAt(t) <= c.x.Clock.Typical(woke) {
			return readyAt(t)
		}
		return readyAt(t) + t.leeway
	}
	for i, t := range candidates {
		switch leader := candidates[best]; {
		case t == leader, t == c.idle.task && c.frames.task != nil && t.typical > 0:
		case leader == c.idle.task && t == c.frames.task && leader.typical > 0:
			best = i // an idle period usually follows the frame
		case leader != c.queued:
			if rank(t, leader) < rank(leader, t) {
				best = i
			}
		case t.priority > leader.priority && readyAt(t) <= c.x.Clock.TypicalNow(),
			t.kind == arrival && c.ties(t) && readyAt(t) < readyAt(leader),
			t.kind == delayedTask && (c.queues.passed < maxPassed || c.crowded) && readyAt(t) <= c.x.Clock.Typical(c.turns[leader.turn]):
			best = i
		}
	}
	return best
}

// win states what must hold for a task to be next, and returns when it became ready.
func (c *contest) win(t *task) (arrived clock.Instant) {
	arrived = t.at
	if t.kind == arrival && t.latest != t.at {
		arrived = c.x.Clock.Between(t.at, t.latest)
	}
	var now clock.Instant
	if c.queued == nil {
		now = c.x.Clock.Wait(arrived, c.alarm(t)...)
	} else if now = c.x.Clock.Read(); t != c.queued {
		c.passQueued(t, arrived, now)
	}
	for _, other := range c.timed[:min(len(c.timed), maxRivals)] {
		if other != t {
			c.passDelayed(t, arrived, other, now)
		}
	}
	for _, other := range c.arriving {
		if other != t {
			c.passArrival(t, arrived, other, now)
		}
	}
	if t == c.idle.task {
		c.chargeEarlyIdle()
	}
	return arrived
}

// alarm is the timers that should have woken the loop before it got to t. In a
// replay they are in the trial's order, which the cheapest schedule need not keep.
func (c *contest) alarm(t *task) (due []clock.Instant) {
	for i, other := range c.timed[:min(len(c.timed), maxRivals)] {
		lower := t.kind == delayedTask && other.priority < t.priority
		switch {
		case i == 0 && t.kind != delayedTask, lower && (i == 0 || other.leeway <= t.leeway):
			due = append(due, other.at)
		case lower:
			due = append(due, other.rank())
		}
	}
	return due
}

func (c *contest) passQueued(t *task, arrived, now clock.Instant) {
	switch {
	case t == c.frames.task && t.priority <= c.queued.priority:
		c.passWithFrame(arrived, now)
	case t.priority > c.queued.priority:
		c.x.Clock.Require(arrived, now)
	case t.kind == arrival:
		c.x.Clock.Require(arrived, c.queued.at)
	default:
		c.x.Clock.Require(arrived, c.turns[c.queued.turn])
		switch {
		case c.queues.passed < maxPassed, c.crowded:
		case c.loading():
			c.x.Assume(loadingTakesTurn)
		default:
			c.x.Assume(ownTaskTakesTurn)
		}
	}
}

func (c *contest) passDelayed(t *task, arrived clock.Instant, other *task, now clock.Instant) {
	switch turn := c.lastRipening(t.turn); {
	case other.priority < t.priority:
	case other.priority > t.priority:
		c.requireUnripe(other, now, len(c.turns))
	case t.kind == delayedTask:
		c.requireAhead(t, other)
	case t.kind == arrival:
		if ripened := c.ripening(other, now); ripened != now {
			c.x.Clock.Overdue(ripened.Add(other.leeway), arrived)
		}
	case other.turn >= turn:
	case c.queues.passed < maxPassed:
		c.x.Cheaper(func() { c.requireUnripe(other, c.turns[turn], turn) }, func() { c.passByLuck(other) })
	}
}

// passByLuck lets delayed tasks of the browser's own, which ripened with another, use up its turns.
// They are then gone, so they do not help a second immediate task past it.
func (c *contest) passByLuck(other *task) {
	if turn := c.lastRipening(c.queues.lastPosted[other.priority]); other.turn < turn {
		c.requireUnripe(other, c.turns[turn], turn)
	}
	c.x.Assume(ownTimersGoFirst)
}

// passArrival charges for the time by which another thread must have been late.
func (c *contest) passArrival(t *task, arrived clock.Instant, other *task, now clock.Instant) {
	switch {
	case other.priority > t.priority, other == c.frames.task && c.starved():
		c.x.Clock.Overdue(other.latest, now)
	case other.priority < t.priority:
		if c.queued == nil {
			c.x.Clock.Overdue(c.x.Clock.Later(other.latest, c.began), arrived)
		}
		return
	case t.kind == delayedTask:
		ripened := c.ripening(t, now)
		c.x.Clock.Overdue(other.latest, arrived) // a replay's least stall can put that turn earlier
		if c.x.Clock.Overdue(other.latest, ripened); ripened != now {
			return
		}
	case t.kind == immediate && t.order < other.order:
		return
	default:
		c.x.Clock.Overdue(other.latest, arrived)
	}
	if t.body && other.body && other.order < t.order && c.network.requests > fewRequests {
		c.x.Assume(bodiesReordered)
	}
	if other.prompt && t.priority == other.priority && t != c.frames.task {
		c.x.Assume(parserOvertaken)
	}
}

// ripening is the turn at which a delayed task joined its queue.
func (c *contest) ripening(t *task, now clock.Instant) clock.Instant {
	turns := c.turns[t.turn+1:]
	if i := sort.Search(len(turns), func(i int) bool { return c.between(t.at, turns[i]) >= 0 }); i < len(turns) {
		return turns[i]
	}
	return now
}
