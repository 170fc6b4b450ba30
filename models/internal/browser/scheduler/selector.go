package scheduler

import (
	"slices"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
)

// The selector takes the oldest task of the highest priority. Within one priority, at most maxStarvation
// delayed tasks in a row go ahead of an immediate one (kMaxDelayedStarvationTasks).
// https://source.chromium.org/chromium/chromium/src/+/main:base/task/sequence_manager/task_queue_selector.h
const maxStarvation = 3

// immediateQueues has one queue for each priority. Blink has one for each source too, which comes to the same.
type immediateQueues struct {
	byPriority [priorities][]*Task
	// starvation counts the delayed tasks in a row that ran while an immediate one waited.
	starvation int
	// lastPosted is the turn that posted the last immediate task to run, or 0 if a delayed one has run since.
	lastPosted [priorities]int
}

// starved reports whether the next turn is kept for an immediate task.
func (q *immediateQueues) starved() bool { return q.starvation >= maxStarvation }

// count notes the task that runs next, and whether an immediate one of its priority was waiting.
func (q *immediateQueues) count(t *Task, contested bool) {
	q.starvation++
	if t.kind != delayed || !contested {
		q.starvation = 0
	}
	switch t.kind {
	case immediate:
		q.lastPosted[t.Priority] = t.turn
	case delayed:
		q.lastPosted = [priorities]int{}
	}
}

// A selection is the tasks that could run next. The only question that the loop
// asks is which of them does, so each path is a different sequence of tasks.
type selection struct {
	*Scheduler
	// queued is the first immediate task, or nil.
	queued *Task
	// timed is the delayed tasks that no other is sure to precede, soonest first.
	timed    []*Task
	arriving []*Task
	// began is when the last task ended.
	began clock.Instant
	// newPage says that Chrome's own first tasks are still queued, and can take the turns kept for immediate ones.
	newPage bool
}

// Next waits for the next task, and returns nil when none is left.
func (s *Scheduler) Next() *Task {
	c := s.gather()
	candidates := c.candidates()
	if len(candidates) == 0 {
		return nil
	}
	next, ready := c.choose(candidates)
	if c.queued == nil {
		s.streak = 0
		s.x.Waited("waiting", c.began)
	}
	s.streak++
	s.immediate.count(next, c.ties(next))
	next.At = ready
	if next.kind == delayed {
		s.delayed.last = next
	}
	if s.Deferring() {
		s.rendering.deferredTurns = append(s.rendering.deferredTurns, len(s.turns))
	}
	s.turns = append(s.turns, s.clock.Now())
	s.Cancel(next)
	return next
}

func (s *Scheduler) gather() selection {
	c := selection{Scheduler: s, began: s.clock.Now(), newPage: s.pageAge() < costs.OwnTask}
	s.crossThread = slices.DeleteFunc(s.crossThread, (*Task).Done)
	for _, t := range s.crossThread {
		if (t.After == nil || t.After.done) && !s.defers(t) {
			c.arriving = append(c.arriving, t)
		}
	}
	if !s.Deferring() {
		c.queued, c.timed = s.Queued(), s.delayedHeads()
	}
	return c
}

// ties reports whether age alone decides between a task and the queued one.
func (c *selection) ties(t *Task) bool { return c.queued != nil && t.Priority == c.queued.Priority }

// candidates leaves out what can be neither of higher priority than the queued task, nor older.
func (c *selection) candidates() []*Task {
	if c.queued == nil {
		return slices.Concat(c.timed, c.arriving)
	}
	candidates := []*Task{c.queued}
	for _, t := range c.timed {
		if t.Priority > c.queued.Priority || c.ties(t) && t.turn < c.queued.turn {
			candidates = append(candidates, t)
		}
	}
	for _, t := range c.arriving {
		if t.Priority > c.queued.Priority || c.ties(t) && t.sequence < c.queued.sequence || t == c.rendering.frame {
			candidates = append(candidates, t)
		}
	}
	return candidates
}

// requireNext states what must hold for a task to be next, and returns when it became ready.
func (c *selection) requireNext(t *Task) (ready clock.Instant) {
	ready = t.At
	if t.kind == crossThread && t.Latest != t.At {
		ready = c.clock.Between(t.At, t.Latest)
	}
	var now clock.Instant
	if c.queued == nil {
		now = c.clock.Wait(ready, c.wakeUps(t)...)
	} else {
		now = c.clock.Read()
		c.passQueued(t, ready, now)
	}
	for _, other := range c.rivals() {
		if other != t {
			c.passDelayed(t, ready, other, now)
		}
	}
	for _, other := range c.arriving {
		if other != t {
			c.passCrossThread(t, ready, other, now)
		}
	}
	if t.NextIdlePeriod && c.Frame() != nil {
		c.x.Assume(extraIdlePeriod)
	}
	return ready
}

// wakeUps is the timers that should have woken the loop before it got to t. In a
// replay they are in the trial's order, which the cheapest schedule need not keep.
func (c *selection) wakeUps(t *Task) (due []clock.Instant) {
	for i, other := range c.rivals() {
		lower := t.kind == delayed && other.Priority < t.Priority
		switch {
		case i == 0 && t.kind != delayed, lower && (i == 0 || other.leeway <= t.leeway):
			due = append(due, other.At)
		case lower:
			due = append(due, other.latestRunTime())
		}
	}
	return due
}

// passQueued puts a task ahead of the first immediate one. Between equal priorities, it must have joined its queue first.
func (c *selection) passQueued(t *Task, ready, now clock.Instant) {
	switch {
	case t == c.queued:
	case t == c.rendering.frame && t.Priority <= c.queued.Priority:
		c.passQueuedWithFrame(ready, now)
	case t.Priority > c.queued.Priority:
		c.clock.Require(ready, now)
	case t.kind == crossThread:
		c.clock.Require(ready, c.queued.At)
	default:
		c.clock.Require(ready, c.turns[c.queued.turn])
		switch {
		case !c.immediate.starved(), c.newPage:
		case c.Loading():
			c.x.Assume(loadingTakesTurn)
		default:
			c.x.Assume(ownTaskTakesTurn)
		}
	}
}

// passDelayed puts a task ahead of a delayed one.
func (c *selection) passDelayed(t *Task, ready clock.Instant, other *Task, now clock.Instant) {
	switch turn := c.lastEnqueuingTurn(t.turn); {
	case other.Priority < t.Priority:
	case other.Priority > t.Priority:
		c.requireNotEnqueued(other, now, len(c.turns))
	case t.kind == delayed:
		c.requireAhead(t, other)
	case t.kind == crossThread:
		if enqueued := c.enqueuedAt(other, now); enqueued != now {
			c.clock.Overdue(enqueued.Add(other.leeway), ready)
		}
	case other.turn < turn && !c.immediate.starved():
		c.either(func() { c.requireNotEnqueued(other, c.turns[turn], turn) }, func() { c.passBehindOwnTimers(other) })
	}
}

// passBehindOwnTimers lets an immediate task pass a due one, because Chrome's own timers fell due with that one
// and have starved the immediate task already. They are then gone, so they do not help a second task past it.
func (c *selection) passBehindOwnTimers(other *Task) {
	if turn := c.lastEnqueuingTurn(c.immediate.lastPosted[other.Priority]); other.turn < turn {
		c.requireNotEnqueued(other, c.turns[turn], turn)
	}
	c.x.Assume(ownTimersGoFirst)
}

// passCrossThread counts as stall the time by which another thread must have been late with its task.
func (c *selection) passCrossThread(t *Task, ready clock.Instant, other *Task, now clock.Instant) {
	switch {
	case other.Priority > t.Priority, other == c.rendering.frame && c.frameIsStarved():
		c.clock.Overdue(other.Latest, now)
	case other.Priority < t.Priority:
		if c.queued == nil {
			c.clock.Overdue(c.clock.Later(other.Latest, c.began), ready)
		}
		return
	case t.kind == delayed:
		enqueued := c.enqueuedAt(t, now)
		c.clock.Overdue(other.Latest, ready) // a replay's least stall can put that turn earlier
		c.clock.Overdue(other.Latest, enqueued)
		if enqueued != now {
			return
		}
	case t.kind == immediate && t.sequence < other.sequence:
		return
	default:
		c.clock.Overdue(other.Latest, ready)
	}
	if t.Body && other.Body && other.sequence < t.sequence && c.ManyRequests {
		c.x.Assume(bodiesReordered)
	}
	if other.Parser && t.Priority == other.Priority && t != c.rendering.frame {
		c.x.Assume(parserOvertaken)
	}
}
