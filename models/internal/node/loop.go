package node

import (
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

// The phases, as a trace names them.
const (
	phaseScript  = "script"
	phaseTimers  = "timers"
	phasePending = "pending"
	phaseIdle    = "idle, prepare"
	phasePoll    = "poll"
	phaseCheck   = "check"
	phaseClosing = "closing"
	phaseExit    = "exit"
)

// pendingPasses is how often libuv returns to pending callbacks after poll.
const pendingPasses = 8

// A loop is the state of one execution.
type loop struct {
	*execution.Execution
	model *Model
	phase string

	ticks      []*execution.Callback
	rejections rejections
	timers     timers
	immediates immediates
	pool       pool
	// pending holds I/O callbacks that libuv has put off, and closing those of closed handles.
	pending, closing []chore
	epoll            epoll
	network          network
	ports            ports
	// activeHandles counts the sockets and ports that keep the loop alive.
	activeHandles int
	// standIns are the values given out that the model cannot know.
	standIns []string
	files    overlay
	// entryIsLoading is set until a module entry that Node reads asynchronously has run.
	entryIsLoading bool
	// promised narrows what may run next, after a choice that ruled the rest out.
	promised promise
}

// runProcess is Node's life from the first line of the program.
func (l *loop) runProcess() {
	if l.entryIsLoading = l.Program.Module && !l.Has(moduleEntryBeforeLoop); !l.entryIsLoading {
		l.runEntry()
	}
	for more := true; more; more = l.alive() {
		l.run()
		l.phase = phaseExit
		l.callAndDrain(&execution.Callback{Function: l.model.hooks.beforeExit, API: "beforeExit", Routine: true})
	}
	l.exit()
}

// run is libuv's uv_run.
func (l *loop) run() {
	timersLast := l.Has(timersAfterPoll)
	alive := l.alive()
	if timersLast && alive {
		alive = l.runFirstTimers()
	}
	for ; alive; alive = l.alive() {
		if !timersLast {
			l.runTimers()
		}
		l.runPending()
		l.idleAndPrepare()
		l.poll()
		for pass := 0; timersLast && pass < pendingPasses; pass++ {
			l.runPending()
		}
		l.runImmediates()
		l.runClosing()
		if timersLast {
			l.runTimers()
		}
	}
}

func (l *loop) runEntry() {
	l.Mark(timeline.Enter, timeline.Callback{Kind: timeline.Script})
	// A real trial's script starts some time after the origin of its clock.
	l.Clock.Read()
	returned := l.call(&execution.Callback{Function: l.model.hooks.runMain, API: "script"})
	if l.Program.Module {
		// The body of a module runs inside a microtask, so the others come before any tick.
		l.runMicrotasks()
	}
	if returned || l.Has(ticksAfterScriptThrows) {
		l.drain()
	}
}

func (l *loop) alive() bool {
	return l.timers.refs > 0 || l.immediates.refs > 0 || len(l.pool.requests) > 0 || len(l.pending)+len(l.closing)+l.activeHandles > 0 || l.entryIsLoading
}

// mayBlock is libuv's test for a poll timeout above zero, and the kernel's for having nothing to report.
func (l *loop) mayBlock() bool {
	return l.alive() && l.immediates.refs == 0 && len(l.pending)+len(l.closing) == 0 && !l.entryIsLoading && l.epoll.settled()
}

// quiet says that only a timer or the thread pool can run JavaScript next. The
// loop can then turn any number of times unseen, so the model skips those turns:
// it asks which comes first, and not whether each is due at each check.
func (l *loop) quiet() bool {
	return l.mayBlock() && len(l.immediates.queue) == 0 && !l.hasTicks()
}

func (l *loop) runPending() {
	batch := l.pending
	l.pending = nil
	for _, deferred := range batch {
		l.phase = phasePending
		deferred.run()
	}
}

func (l *loop) idleAndPrepare() {
	l.Clock.Dawdle(10 * time.Microsecond)
	l.Pass(phaseIdle)
	if !l.mayBlock() && len(l.timers.byDelay)+len(l.pool.requests) > 0 {
		l.Turn()
	}
}

// runClosing goes last in, first out.
func (l *loop) runClosing() {
	batch := l.closing
	l.closing = nil
	for i := len(batch) - 1; i >= 0; i-- {
		l.phase = phaseClosing
		batch[i].run()
	}
}

// call runs a callback in the current phase, and reports whether it returned.
// If it threw, a listener has taken the exception or the process has ended.
func (l *loop) call(callback *execution.Callback, args ...engine.Value) bool {
	l.promised = anything
	return l.survive(l.Call(l.phase, callback, args...))
}

// callAndDrain is Node's MakeCallback.
func (l *loop) callAndDrain(callback *execution.Callback, args ...engine.Value) {
	if l.call(callback, args...) {
		l.drain()
	}
}

func (l *loop) queues() []execution.Queue {
	return []execution.Queue{
		{Name: "ticks", Waiting: l.ticks, Length: len(l.ticks)},
		l.describeTimers(),
		l.immediates.describe(),
		l.pool.describe(),
		describeChores("pending", l.pending),
		describeChores("closing", l.closing),
	}
}
