package execution

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/results"
	"evbench/timeline"
)

// A Callback is a function that the loop holds, and where it came from.
type Callback struct {
	// Function may be Undefined for a step that runs no JavaScript.
	Function engine.Value
	// API is what it was given to, as a trace shows it.
	API string
	// Due, if set, is when it became ready: a reading taken by Arm, or just
	// before it last ran, plus a delay. Real delays are judged against it.
	Due *clock.Instant
	// Asked is the delay that the program requested of a timer.
	Asked time.Duration
	// Routine marks an event that is emitted whether or not anyone listens. A trace shows it only if it did something.
	Routine bool
	// Context is the one that it runs in: see ContextBindings.
	Context engine.Context

	id    timeline.Callback
	place timeline.Place
	step  int
	armed clock.Instant
	job   *results.InternalJob
}

// Hold keeps a function for a later Call.
func (x *Execution) Hold(api string, function engine.Value) *Callback {
	callback := &Callback{Function: x.VM.Keep(function), API: api, Context: x.VM.Context()}
	if x.tracer != nil {
		callback.place, callback.step = x.Place().Within(x.tracer.running), x.tracer.count
	}
	return callback
}

// Watch makes a callback the next of a kind that a probe brackets.
func (x *Execution) Watch(callback *Callback, kind timeline.Kind) {
	callback.id = timeline.Callback{Kind: kind, Index: x.registered[kind]}
	if x.registered[kind] == 0 {
		x.FirstUse(string(kind))
	}
	x.registered[kind]++
}

// Arm reads the clock as a callback is scheduled, where a probe marks an Arm.
func (x *Execution) Arm(callback *Callback) clock.Instant {
	x.Clock.Charge(costs.Scheduling.Of(1))
	x.follow(timeline.Arm, callback)
	callback.armed = x.Clock.Read()
	if x.follower != nil {
		x.follower.Armed(callback.id)
	}
	x.tracer.record(timeline.Arm, callback)
	return callback.armed
}

// Mark notes an event that a probe marks and that Arm and Call do not cover.
func (x *Execution) Mark(op timeline.Op, id timeline.Callback) { x.mark(op, &Callback{id: id}) }

func (x *Execution) mark(op timeline.Op, callback *Callback) {
	x.follow(op, callback)
	x.tracer.record(op, callback)
}

// Call runs a callback as a task of a phase, and nothing after it.
func (x *Execution) Call(phase string, callback *Callback, args ...engine.Value) *engine.Thrown {
	return x.Task(phase, callback, func() *engine.Thrown { return x.Invoke(callback, args...) })
}

// Task is Call for a callback whose work is done by Go.
func (x *Execution) Task(phase string, callback *Callback, work func() *engine.Thrown) *engine.Thrown {
	x.tasks++
	if x.tasks > x.plan.Horizon {
		panic(PastHorizon)
	}
	x.readings.PastFirstTask = x.tasks > 1
	x.Check()
	x.ChargeCall("callback", costs.ColdCallback, costs.Callback)
	x.tracer.beginStep(results.Task, phase, callback)
	x.tracer.numberTask(x.tasks)
	x.mark(timeline.Enter, callback)
	if callback.id.Kind == "" {
		x.Unmeasured()
	}
	x.tracer.traceRunning(callback)
	x.VM.Enter(callback.Context)
	thrown := work()
	x.tracer.traceRunning(&Callback{})
	x.chargeReturn()
	x.mark(timeline.Leave, callback)
	x.tracer.endStep()
	return thrown
}

// Tick runs a process.nextTick callback, once.
func (x *Execution) Tick(phase string, callback *Callback) *engine.Thrown {
	x.countJob()
	x.tracer.beginStep(results.Tick, phase, callback)
	x.VM.Enter(callback.Context)
	thrown := x.Invoke(callback)
	x.chargeReturn()
	x.tracer.endStep()
	x.VM.Release(callback.Function)
	return thrown
}

// Microtask runs the oldest microtask.
func (x *Execution) Microtask(phase string) *engine.Thrown {
	x.countJob()
	if x.tracer.tracing() {
		x.tracer.beginStep(results.Microtask, phase, x.tracer.nextJob())
	}
	x.readings.EnterCallback()
	thrown := x.VM.RunJob()
	x.chargeReturn()
	x.tracer.endStep()
	return thrown
}

func (x *Execution) countJob() {
	x.jobs++
	if x.jobs > MaxJobs {
		panic(OutOfJobs)
	}
}

// Invoke calls a callback's function, as the work of a Task.
func (x *Execution) Invoke(callback *Callback, args ...engine.Value) *engine.Thrown {
	x.readings.EnterCallback()
	if callback.Function.IsUndefined() || x.plan.Muted > 0 && x.plan.Muted == x.tasks {
		return nil
	}
	result, thrown := x.VM.Call(callback.Function, args...)
	x.VM.Release(result)
	return thrown
}

// Pass notes a phase in which no JavaScript runs.
func (x *Execution) Pass(phase string) {
	x.tracer.beginStep(results.Pass, phase, &Callback{})
	x.tracer.endStep()
}

// Waited notes that the loop has been blocked since an instant, if any time has passed.
func (x *Execution) Waited(phase string, since clock.Instant) { x.tracer.waited(phase, since) }
