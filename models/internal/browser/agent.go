package browser

import (
	"time"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// An agent is the thread that runs a page's JavaScript. It is all that the sources of tasks share.
// https://html.spec.whatwg.org/multipage/webappapis.html#integration-with-the-javascript-agent-formalism
type agent struct {
	x     *execution.Execution
	vm    *engine.VM
	tasks *scheduler.Scheduler
	build Build
	// surface is what js/window.js exports.
	surface engine.Value
	// source is where the running task came from.
	source string

	// handles holds the tasks that JavaScript can cancel, and origins the places where it added listeners.
	handles []*scheduler.Task
	origins []*execution.Callback

	rejections rejections
	contexts   contexts
}

// checkpoint runs microtasks until there are none.
// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (a *agent) checkpoint() {
	for a.vm.HasJobs() {
		a.contexts.within(a.contexts.ofNextMicrotask(), func() { a.report(a.x.Microtask(a.source)) })
	}
	a.rejections.notify()
}

// perform runs one piece of the program with nothing else on the stack, so a checkpoint follows it.
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
func (a *agent) perform(callback *execution.Callback, work func() *engine.Thrown) {
	a.report(a.x.Task(a.source, callback, work))
	a.checkpoint()
}

// invoke is perform for a callback's own function.
func (a *agent) invoke(callback *execution.Callback, args ...engine.Value) {
	a.report(a.x.Call(a.source, callback, args...))
	a.checkpoint()
}

// runSteps invokes each function that a JavaScript generator yields, and counts
// them. That is how a microtask comes to run between two listeners of one event.
func (a *agent) runSteps(origin *execution.Callback, steps engine.Value) (count int) {
	for ; ; count++ {
		function := a.ask("advance", steps)
		if function.IsUndefined() {
			return count
		}
		step := *origin
		if listener := a.vm.Get(function, "origin"); !listener.IsUndefined() {
			step = *a.origins[listener.Int()]
		}
		step.Function = function
		a.invoke(&step)
		a.vm.Release(function)
	}
}

// ask calls an export of js/window.js.
func (a *agent) ask(name string, args ...engine.Value) engine.Value {
	function := a.vm.Get(a.surface, name)
	defer a.vm.Release(function)
	result, thrown := a.vm.Call(function, args...)
	if thrown != nil {
		a.x.Unmodelled("a page that breaks the model's library (" + a.vm.Text(thrown.Value) + ")")
	}
	return result
}

// report gives an exception, if there is one, to the window's error listeners.
func (a *agent) report(thrown *engine.Thrown) {
	if thrown != nil {
		a.ask("report", thrown.Value)
	}
}

// stepsTask makes a task that runs a JavaScript generator.
func (a *agent) stepsTask(source, api string, steps engine.Value) *scheduler.Task {
	callback := a.x.Hold(api, steps)
	return a.tasks.NewTask(source, callback, func() {
		a.runSteps(callback, callback.Function)
		a.vm.Release(callback.Function)
	})
}

// postAfter posts a task that need not be punctual.
func (a *agent) postAfter(t *scheduler.Task, delay time.Duration) {
	if delay <= 0 {
		a.tasks.Post(t)
		return
	}
	a.tasks.PostDelayed(t, a.x.Clock.Read().Add(delay), a.build.leeway())
}

// pause lets work of the browser's own take anything up to a limit.
func (a *agent) pause(limit time.Duration) {
	a.x.Unmeasured()
	now := a.x.Clock.Now()
	a.x.Clock.Wait(a.x.Clock.Between(now, now.Add(limit)))
}

func (a *agent) handle(t *scheduler.Task) engine.Value {
	a.handles = append(a.handles, t)
	return engine.Number(len(a.handles))
}

// hostPost takes a task source, an API, steps and a delay, and returns a handle.
func (a *agent) hostPost(source, api string, steps engine.Value, delayMS float64) engine.Value {
	t := a.stepsTask(source, api, steps)
	a.postAfter(t, milliseconds(delayMS))
	return a.handle(t)
}

func (a *agent) hostCancel(handle int) {
	if handle > 0 {
		a.tasks.Cancel(a.handles[handle-1])
	}
}

// hostOrigin takes an API, and returns a number for the place of the call.
func (a *agent) hostOrigin(api string) int {
	a.origins = append(a.origins, a.x.Hold(api, engine.Undefined))
	return len(a.origins) - 1
}

// hostUncaught takes the text of an error that no listener cancelled.
func (a *agent) hostUncaught(text string) {
	a.x.Complain(text + "\n")
	a.x.SetExit(1)
}

func milliseconds(count float64) time.Duration {
	const longest = 1 << 40 // far more would overflow the clock
	return time.Duration(min(count, longest) * float64(time.Millisecond))
}
