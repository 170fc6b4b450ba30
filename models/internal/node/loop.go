package node

import (
	"strings"

	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/filesystem"
	"evbench/models/internal/node/loader"
	"evbench/models/internal/node/loopback"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/node/uv"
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
	// calling names the API of the callback under way.
	calling string

	ticks      []*execution.Callback
	rejections rejections
	timers     timers
	immediates immediates
	ports      ports
	io         uv.IO

	pool    *threadpool.Pool
	network *loopback.Network
	files   *filesystem.FileSystem
	modules *loader.Loader

	// standIns are the values given out that the model cannot know.
	standIns []string
	// entryIsLoading is set until a module entry that Node reads asynchronously has run.
	entryIsLoading bool
	// asleep belongs to pruning.go.
	asleep sleeper
	// usedNetwork says that the program has made any call about sockets.
	usedNetwork bool
}

func newLoop(x *execution.Execution, m *Model) *loop {
	l := &loop{Execution: x, model: m, phase: phaseScript}
	l.pool = threadpool.New(x.Clock, l.poolSize)
	l.network = loopback.New(x, l, &l.io, l.pool)
	l.files = filesystem.New(x, m.disk, l.pool)
	l.modules = loader.New(x, process{m}, m.resolver)
	return l
}

// runProcess is Node's life from the first line of the program.
// See SpinEventLoopInternal in https://github.com/nodejs/node/blob/v20.20.2/src/api/embed_helpers.cc
func (l *loop) runProcess() {
	l.entryIsLoading = l.loadsEntryInLoop()
	if !l.entryIsLoading {
		l.runEntry()
	}
	for more := true; more; more = l.alive() {
		l.run()
		l.phase = phaseExit
		l.callAndDrain(&execution.Callback{Function: l.model.hooks.beforeExit, API: "beforeExit", Routine: true})
	}
	l.exit()
}

// loadsEntryInLoop says that Node reads the main file through the thread pool, so its first line runs in the poll phase.
func (l *loop) loadsEntryInLoop() bool { return l.Program.Module && !l.Has(moduleEntryBeforeLoop) }

// run is libuv's uv_run: https://github.com/libuv/libuv/blob/v1.46.0/src/unix/core.c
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
		for pass := 0; pass < pendingPasses && len(l.io.Pending) > 0 && l.Has(pendingAfterPoll); pass++ {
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

// alive is uv__loop_alive.
func (l *loop) alive() bool {
	return l.timers.refs > 0 || l.immediates.refs > 0 || l.pool.Len() > 0 || len(l.io.Pending)+len(l.io.Closing)+l.io.ActiveHandles > 0 || l.entryIsLoading
}

// mayBlock is uv__backend_timeout's test for a timeout above zero, and the kernel's for having nothing to report.
func (l *loop) mayBlock() bool {
	return l.alive() && l.immediates.refs == 0 && len(l.io.Pending)+len(l.io.Closing) == 0 && !l.entryIsLoading && l.io.Settled()
}

// idle says that only a timer or the thread pool can run JavaScript next.
func (l *loop) idle() bool {
	return l.mayBlock() && len(l.immediates.queue) == 0 && !l.hasTicks()
}

func (l *loop) runPending() {
	batch := l.io.Pending
	l.io.Pending = nil
	for _, deferred := range batch {
		l.phase = phasePending
		deferred.Run()
	}
}

func (l *loop) idleAndPrepare() {
	l.Clock.Charge(costs.Iteration)
	l.Pass(phaseIdle)
	if !l.mayBlock() && len(l.timers.byDelay)+l.pool.Len() > 0 {
		l.Turn()
	}
}

// runClosing is uv__run_closing_handles, which goes last in, first out.
func (l *loop) runClosing() {
	batch := l.io.Closing
	l.io.Closing = nil
	for i := len(batch) - 1; i >= 0; i-- {
		l.phase = phaseClosing
		batch[i].Run()
	}
}

// call runs a callback in the current phase, and reports whether it returned.
// If it threw, a listener has taken the exception or the process has ended.
func (l *loop) call(callback *execution.Callback, args ...engine.Value) bool {
	l.asleep = nothingSleeps
	l.calling = callback.API
	thrown := l.Call(l.phase, callback, args...)
	l.calling = ""
	return l.survive(thrown)
}

func (l *loop) inRecurringCallback() bool {
	source, _, _ := strings.Cut(l.calling, " ")
	return source == "setInterval" || source == "socket" || source == "port"
}

// callAndDrain is Node's MakeCallback: https://github.com/nodejs/node/blob/v20.20.2/src/api/callback.cc
func (l *loop) callAndDrain(callback *execution.Callback, args ...engine.Value) {
	if l.call(callback, args...) {
		l.drain()
	}
}

// Notify gives a handle's owner an event, and reports whether it and the ticks after it ran without throwing.
func (l *loop) Notify(h *uv.Handle, event string, values ...engine.Value) bool {
	return l.call(h.Event(event), append([]engine.Value{l.VM.String(event)}, values...)...) && l.drain()
}

func (l *loop) queues() []execution.Queue {
	return []execution.Queue{
		{Name: "ticks", Waiting: l.ticks, Length: len(l.ticks)},
		l.describeTimers(),
		l.immediates.describe(),
		l.pool.Describe(),
		uv.Describe("pending", l.io.Pending),
		uv.Describe("closing", l.io.Closing),
	}
}

// count is 1 for true, for the totals of what keeps the loop alive or waits in it.
func count(truth bool) int {
	if truth {
		return 1
	}
	return 0
}
