package scheduler

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

// A Priority is one of Blink's. A continuation of scheduler.yield has the one above its task's.
// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/platform/scheduler/common/task_priority.h
type Priority int

// The priorities, lowest first.
const (
	Idle Priority = iota
	Background
	_
	Normal
	_
	UserBlocking
	_
	Input
	priorities
)

// A kind is how a task gets into its queue.
type kind uint8

const (
	// An immediate task is queued by the call that posts it.
	immediate kind = iota
	// A delayed task is queued between two tasks, once it is due.
	delayed
	// A cross-thread task is queued by another thread, at any moment of a window.
	crossThread
)

// A Task is one turn of the loop.
type Task struct {
	Callback *execution.Callback
	// Source is the task source, as a trace shows it.
	Source   string
	Priority Priority
	Run      func()
	// Group is not 0 when a TaskController can change the priority.
	Group int
	// HighNesting marks a clamped timer. Those have a queue of their own.
	HighNesting bool

	// At is when it was queued, falls due or can first arrive. Once it is picked, At is when it became ready.
	At clock.Instant
	// The rest is for cross-thread tasks. One that arrives after Latest needs a stall.
	Latest clock.Instant
	// UsualDelay is how long after At it usually arrives. It only ranks orderings.
	UsualDelay time.Duration
	// After, if set, must be done before this can arrive.
	After *Task
	// Parser marks the rest of the parsing, which is as good as queued.
	Parser bool
	// Body marks the rest of a fetch's response.
	Body bool
	// NextIdlePeriod marks an idle callback that was requested by another since the last frame.
	NextIdlePeriod bool

	kind kind
	// sequence counts tasks as they are made, and turn is the turn that made this one.
	sequence, turn int
	// leeway is how long a delayed task will wait for another.
	leeway time.Duration
	// doneAt is the turn in which it ran or was cancelled.
	done   bool
	doneAt int
}

// Done reports whether the task has run or been cancelled.
func (t *Task) Done() bool { return t.done }

// Backdate lets a cross-thread task be older than every queued one, as when it was asked for before they were.
func (t *Task) Backdate() { t.sequence = 0 }

// latestRunTime is what Blink sorts delayed tasks by.
func (t *Task) latestRunTime() clock.Instant { return t.At.Add(t.leeway) }

func trimDone(tasks []*Task) []*Task {
	for len(tasks) > 0 && tasks[0].done {
		tasks = tasks[1:]
	}
	return tasks
}
