package scheduler

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
)

// delayedQueues holds the tasks that wait for a time. Between two tasks, Blink moves those that are due to their work
// queues: they are then enqueued. It goes by due time plus leeway, and stops at the first that is not due.
// https://source.chromium.org/chromium/chromium/src/+/main:base/task/sequence_manager/wake_up_queue.cc
type delayedQueues struct {
	// In a chain, each task is due no later than the next on every path.
	chains [][]*Task
	// precise lists every task that has had no leeway.
	precise []*Task
	// last is the latest to have run, or nil.
	last *Task
}

// PostDelayed posts a task that is due at a time, and that will wait up to a leeway for one that has less.
func (s *Scheduler) PostDelayed(t *Task, due clock.Instant, leeway time.Duration) {
	t.kind, t.At, t.leeway = delayed, due, leeway
	d := &s.delayed
	if leeway == 0 {
		d.precise = append(d.precise, t)
	}
	if i := s.chainFor(t); i >= 0 {
		d.chains[i] = append(d.chains[i], t)
	} else {
		d.chains = append(d.chains, []*Task{t})
	}
}

// NextDue is when the soonest delayed task is due.
func (s *Scheduler) NextDue() (due clock.Instant, found bool) {
	if heads := s.delayedHeads(); len(heads) > 0 {
		return heads[0].At, true
	}
	return due, false
}

// delayedHeads returns the first task of each chain, soonest first.
func (s *Scheduler) delayedHeads() (heads []*Task) {
	chains := s.delayed.chains[:0]
	for _, chain := range s.delayed.chains {
		if rest := trimDone(chain); len(rest) > 0 {
			chains, heads = append(chains, rest), append(heads, rest[0])
		}
	}
	s.delayed.chains = chains
	slices.SortFunc(heads, s.compareDelayed)
	return heads
}

func (s *Scheduler) compareDelayed(a, b *Task) int {
	return cmp.Or(cmp.Compare(s.clock.Time(a.latestRunTime()), s.clock.Time(b.latestRunTime())), cmp.Compare(a.sequence, b.sequence))
}

func sameQueue(a, b *Task) bool { return a.Source == b.Source && a.HighNesting == b.HighNesting }

// lastWakeUp finds the turn at which a task's queue last woke, if that could have freed it from waiting for another.
// A queue that wakes gives up its due tasks, whatever sorts before them in other queues.
// https://source.chromium.org/search?q=TaskQueueImpl::MoveReadyDelayedTasksToWorkQueue
func (s *Scheduler) lastWakeUp(t, other *Task) (turn clock.Instant, found bool) {
	last := s.delayed.last
	if last == nil || t.leeway <= other.leeway || t.turn >= last.doneAt || !sameQueue(t, last) || sameQueue(t, other) {
		return turn, false
	}
	return s.turns[last.doneAt], true
}

// requireAhead puts one delayed task ahead of another of the same priority.
func (s *Scheduler) requireAhead(t, other *Task) {
	woke, found := s.lastWakeUp(t, other)
	if !found {
		s.requireSorted(t, other)
		return
	}
	s.either(func() { s.requireSorted(t, other) }, func() {
		s.clock.Require(t.At, woke)
		s.clock.RequireBefore(woke, other.At)
	})
}

// requireSorted says that a task sorts before another, or was enqueued before the other was posted.
func (s *Scheduler) requireSorted(t, other *Task) {
	sortsFirst := func() { s.clock.Require(t.latestRunTime(), other.latestRunTime()) }
	switch {
	case t.sequence > other.sequence:
		s.clock.RequireBefore(t.latestRunTime(), other.latestRunTime())
		if other.leeway > t.leeway && other.turn < t.turn {
			s.requireNotEnqueued(other, s.turns[t.turn], t.turn)
		}
	case t.leeway > other.leeway && t.turn < other.turn && s.Between(t.latestRunTime(), other.latestRunTime()) < 0:
		enqueuedFirst := func() { s.clock.Require(t.At, s.turns[other.turn]) }
		s.either(enqueuedFirst, sortsFirst)
	default:
		sortsFirst()
	}
}

// requireNotEnqueued says that a delayed task had not joined its work queue at a turn:
// it was not due, or was waiting for a precise task that was not.
func (s *Scheduler) requireNotEnqueued(t *Task, at clock.Instant, turn int) {
	notDue := func() { s.clock.RequireBefore(at, t.At) }
	if t.leeway == 0 {
		notDue()
		return
	}
	notDueOrHeld := func() {
		s.either(notDue, func() {
			s.clock.RequireBefore(at, t.latestRunTime())
			s.x.Assume(leewayUsed)
		})
	}
	blocker := s.blockerOf(t, at, turn)
	if blocker == nil {
		notDueOrHeld()
		return
	}
	s.either(func() {
		s.clock.RequireBefore(at, blocker.At)
		s.clock.Require(blocker.At, t.latestRunTime())
	}, notDueOrHeld)
}

// blockerOf finds the latest precise task that a due one could have been waiting for at a turn, or nil.
func (s *Scheduler) blockerOf(t *Task, at clock.Instant, turn int) (blocker *Task) {
	if s.Between(at, t.At) > 0 {
		return nil
	}
	for _, precise := range s.possibleBlockers() {
		waiting := precise.turn < turn && (!precise.done || precise.doneAt >= turn)
		if waiting && s.Between(precise.At, t.latestRunTime()) >= -costs.ClockJitter && (blocker == nil || s.Between(blocker.At, precise.At) > 0) {
			blocker = precise
		}
	}
	return blocker
}

// enqueuedAt is the turn at which a delayed task joined its work queue, or else now.
func (s *Scheduler) enqueuedAt(t *Task, now clock.Instant) clock.Instant {
	turns := s.turns[t.turn+1:]
	if i := sort.Search(len(turns), func(i int) bool { return s.Between(t.At, turns[i]) >= 0 }); i < len(turns) {
		return turns[i]
	}
	return now
}
