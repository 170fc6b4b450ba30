package browser

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// Tasks take no time, but a chain of them must reach a timer in the end. After
// freeTasks in a row, each takes taskCost.
const (
	freeTasks = 1200
	taskCost  = 50 * time.Microsecond
)

// A page is the state of one execution.
type page struct {
	*model
	x  *execution.Execution
	vm *engine.VM

	// turns holds the reading at which each task so far was picked.
	turns []clock.Instant
	// posts counts the tasks made, and streak those run since the queues were last empty.
	posts, streak int
	// source is where the running task came from.
	source string

	queues   queues
	delayed  delayed
	arrivals []*task
	// handles holds the tasks that JavaScript can cancel, and origins the places where it added listeners.
	handles []*task
	origins []*execution.Callback

	timers     timers
	frames     frames
	idle       idle
	input      input
	scheduling scheduling
	ports      []*port
	network    network
	parser     parser
	imports    map[string]*task
	rejections rejections
}

// loop is HTML's event loop. The rendering step, idle callbacks and input are
// tasks like any other, as they are in Blink.
func (p *page) loop() {
	p.startPage()
	for {
		task := p.pickTask()
		if task == nil {
			return
		}
		p.runTask(task)
		p.checkpoint()
		p.requestNextFrame()
	}
}

func (p *page) runTask(t *task) {
	if p.streak++; p.streak > freeTasks && !p.nothingElseIsTimed() {
		p.x.Note("In a chain of over 1200 tasks, each further one is taken to last 0.05 ms; its real length depends on the machine.")
		p.x.Spend(taskCost, 0)
	}
	p.source = t.source
	t.run()
}

// checkpoint runs microtasks until there are none.
func (p *page) checkpoint() {
	for p.vm.HasJobs() {
		p.within(p.microtaskContext(), func() { p.report(p.x.Microtask(p.source)) })
	}
	p.announceRejections()
}

// perform runs one piece of the program with nothing else on the stack, so a checkpoint follows it.
func (p *page) perform(callback *execution.Callback, work func() *engine.Thrown) {
	p.report(p.x.Task(p.source, callback, work))
	p.checkpoint()
}

// invoke is perform for a callback's own function.
func (p *page) invoke(callback *execution.Callback, args ...engine.Value) {
	p.report(p.x.Call(p.source, callback, args...))
	p.checkpoint()
}

// runSteps invokes each function that a JavaScript generator yields, and counts
// them. That is how a microtask comes to run between two listeners of one event.
func (p *page) runSteps(origin *execution.Callback, steps engine.Value) (count int) {
	for ; ; count++ {
		function := p.ask("advance", steps)
		if function.IsUndefined() {
			return count
		}
		step := *origin
		if listener := p.vm.Get(function, "origin"); !listener.IsUndefined() {
			step = *p.origins[listener.Int()]
		}
		step.Function = function
		p.invoke(&step)
		p.vm.Release(function)
	}
}

// ask calls an export of js/window.js.
func (p *page) ask(name string, args ...engine.Value) engine.Value {
	function := p.vm.Get(p.surface, name)
	defer p.vm.Release(function)
	result, thrown := p.vm.Call(function, args...)
	if thrown != nil {
		p.x.Unmodelled("a page that breaks the model's library (" + p.vm.Text(thrown.Value) + ")")
	}
	return result
}

// hostOrigin takes an API, and returns a number for the place of the call.
func (p *page) hostOrigin(args engine.Args) engine.Value {
	p.origins = append(p.origins, p.x.Hold(p.vm.Text(args.At(0)), engine.Undefined))
	return engine.Number(len(p.origins) - 1)
}

func milliseconds(value engine.Value) time.Duration {
	const longest = 1 << 40 // far more would overflow the clock
	return time.Duration(min(value.Float(), longest) * float64(time.Millisecond))
}

// between is the time from one instant to another as the path now stands.
func (p *page) between(from, to clock.Instant) time.Duration {
	return p.x.Clock.Time(to) - p.x.Clock.Time(from)
}
