// Package scheduler is Blink's main thread scheduler: it holds a page's tasks and picks the next.
// It runs no JavaScript, and knows of a task only its priority and how it gets into its queue.
//
// What Chrome may do is in selector.go, delayed.go and rendering.go, what the search
// skips is in pruning.go, and what Chrome usually does is in usual.go.
package scheduler

import (
	"cmp"
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/execution"
)

// A Scheduler is the tasks of one execution.
type Scheduler struct {
	x     *execution.Execution
	clock *clock.Clock
	// ManyRequests says that bodies are taken to arrive in order, unless an assumption says otherwise.
	ManyRequests bool

	// turns holds the reading at which each task so far was picked.
	turns []clock.Instant
	// made counts the tasks, and streak those picked since the queues were last empty.
	made, streak int

	immediate   immediateQueues
	delayed     delayedQueues
	crossThread []*Task
	rendering   rendering
}

// New starts the first turn, which is the page's first script.
func New(x *execution.Execution) *Scheduler {
	return &Scheduler{x: x, clock: x.Clock, turns: []clock.Instant{x.Clock.Read()}}
}

// NewTask makes a task of normal priority, which is in no queue yet.
func (s *Scheduler) NewTask(source string, callback *execution.Callback, run func()) *Task {
	s.made++
	return &Task{Callback: callback, Source: source, Priority: Normal, Run: run, sequence: s.made, turn: len(s.turns) - 1}
}

// Post queues a task at once.
func (s *Scheduler) Post(t *Task) {
	if len(s.crossThread) > 0 {
		s.clock.Read() // so that a stall just before this can let one in first
	}
	t.At = s.clock.Now()
	s.immediate.byPriority[t.Priority] = append(s.immediate.byPriority[t.Priority], t)
}

// PostFirst queues a task as if it had been there since the first turn.
func (s *Scheduler) PostFirst(t *Task) {
	s.Post(t)
	t.sequence, t.turn = 0, 0
	s.Refile()
}

// Expect posts a task from another thread, which arrives between two times.
func (s *Scheduler) Expect(t *Task, earliest, latest clock.Instant) {
	t.kind, t.At, t.Latest, t.UsualDelay = crossThread, earliest, latest, s.Between(earliest, latest)/2
	s.crossThread = append(s.crossThread, t)
}

// Cancel takes a task, which may be nil, out of its queue. Queues drop it when it reaches their head.
func (s *Scheduler) Cancel(t *Task) {
	if t != nil && !t.done {
		t.done, t.doneAt = true, len(s.turns)-1
	}
}

// Refile moves the queued tasks whose priority has changed. They keep their age.
func (s *Scheduler) Refile() {
	q := &s.immediate
	all := slices.Concat(q.byPriority[:]...)
	slices.SortFunc(all, func(a, b *Task) int { return cmp.Compare(a.sequence, b.sequence) })
	q.byPriority = [priorities][]*Task{}
	for _, t := range all {
		q.byPriority[t.Priority] = append(q.byPriority[t.Priority], t)
	}
}

// Queued is the next immediate task, or nil.
func (s *Scheduler) Queued() *Task {
	q := &s.immediate
	for level := priorities - 1; level >= 0; level-- {
		q.byPriority[level] = trimDone(q.byPriority[level])
		if len(q.byPriority[level]) > 0 {
			return q.byPriority[level][0]
		}
	}
	return nil
}

// NothingIsTimed reports whether no task waits for a time or for another thread.
func (s *Scheduler) NothingIsTimed() bool {
	return len(s.crossThread) == 0 && len(s.delayedHeads()) == 0
}

// IsNewest reports whether no task has been made since this one.
func (s *Scheduler) IsNewest(t *Task) bool { return t.sequence == s.made }

// Streak counts the tasks that have run since the queues were last empty.
func (s *Scheduler) Streak() int { return s.streak }

// Start is when the first turn began.
func (s *Scheduler) Start() clock.Instant { return s.turns[0] }

// PickedAt is when a task that is done began, and whether its turn is still going on.
func (s *Scheduler) PickedAt(t *Task) (began clock.Instant, running bool) {
	return s.turns[t.doneAt], t.doneAt == len(s.turns)-1
}

// Between is the time from one instant to another as the path now stands.
func (s *Scheduler) Between(from, to clock.Instant) time.Duration {
	return s.clock.Time(to) - s.clock.Time(from)
}

// pageAge is the time that Chrome has had for its own work on the page.
func (s *Scheduler) pageAge() time.Duration {
	return s.Between(s.Start(), s.clock.Now()) - s.clock.Busy()
}

// Loading reports whether Chrome is still laying out and painting the new page.
func (s *Scheduler) Loading() bool { return s.pageAge() < costs.LoadTime }

// Waiting lists the program's tasks, in about the order in which they will run.
func (s *Scheduler) Waiting() []*Task {
	timed := slices.Concat(s.delayed.chains...)
	slices.SortFunc(timed, s.compareDelayed)
	var queued []*Task
	for _, queue := range slices.Backward(s.immediate.byPriority[:]) {
		queued = append(queued, queue...)
	}
	return slices.DeleteFunc(slices.Concat(queued, timed, s.crossThread), func(t *Task) bool {
		return t.done || t == s.rendering.frame || t == s.rendering.deferral
	})
}
