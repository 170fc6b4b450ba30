package browser

import (
	"strings"

	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
	"evbench/programs"
	"evbench/timeline"
)

// scheduling is the state behind scheduler.postTask and scheduler.yield.
type scheduling struct {
	groups []*group
	// inheritances holds that of context 1, 2 and so on.
	inheritances []inheritance
	current      taskContext
}

// A group is the tasks that follow one TaskSignal's priority.
type group struct {
	priority priority
	tasks    []*task
}

// An inheritance is what a task hands down to a call of scheduler.yield.
type inheritance struct {
	priority priority
	group    *group
	signal   engine.Value
}

// A taskContext stands for an inheritance. As in V8, a microtask runs in the context in which
// it was registered: js/context.js notes that one, and enters it again.
type taskContext int

const (
	noContext taskContext = 0
	// lostContext is that of a microtask whose registration was not seen.
	lostContext taskContext = -1
)

// featuresFor gives Chrome every feature, but spares a program that cannot yield the cost of contexts.
func featuresFor(program *programs.Program) func(string) bool {
	mayYield := program.Page || strings.Contains(program.Source, "yield") || strings.Contains(program.Source, "import")
	return func(name string) bool { return mayYield || name != dialect.AwaitKeepsContext }
}

func (p *page) newContext(level priority, g *group, signal engine.Value) taskContext {
	if level == normal && g == nil && signal.IsUndefined() {
		return noContext
	}
	p.scheduling.inheritances = append(p.scheduling.inheritances, inheritance{level, g, p.vm.Keep(signal)})
	return taskContext(len(p.scheduling.inheritances))
}

func (p *page) inherited(context taskContext) inheritance {
	switch context {
	case noContext:
		return inheritance{priority: normal, signal: engine.Undefined}
	case lostContext:
		p.x.Unmodelled("scheduler.yield whose inherited priority cannot be traced")
	}
	return p.scheduling.inheritances[context-1]
}

// within starts work in a context, and leaves none behind.
func (p *page) within(context taskContext, work func()) {
	p.scheduling.current = context
	work()
	p.scheduling.current = noContext
}

// microtaskContext is the one in which the oldest microtask starts. A handler that has a context enters it.
// So does the program's await, unless it throws. A thenable's job cannot, and looks like a native handler's.
func (p *page) microtaskContext() taskContext {
	if len(p.scheduling.inheritances) == 0 {
		return noContext
	}
	for job := range p.vm.Jobs() {
		if job.Await || job == (engine.Job{}) {
			return lostContext
		}
		break
	}
	return noContext
}

func (p *page) hostContext(engine.Args) engine.Value { return engine.Number(int(p.scheduling.current)) }

func (p *page) hostEnterContext(args engine.Args) engine.Value {
	p.scheduling.current = taskContext(args.At(0).Int())
	return engine.Undefined
}

func (p *page) priorityNamed(name engine.Value) priority {
	switch p.vm.Text(name) {
	case "user-blocking":
		return userBlocking
	case "background":
		return background
	}
	return normal
}

func (p *page) hostNewGroup(args engine.Args) engine.Value {
	p.scheduling.groups = append(p.scheduling.groups, &group{priority: p.priorityNamed(args.At(0))})
	return engine.Number(len(p.scheduling.groups))
}

// hostSetPriority takes a group and a priority.
func (p *page) hostSetPriority(args engine.Args) engine.Value {
	g, to := p.scheduling.groups[args.At(0).Int()-1], p.priorityNamed(args.At(1))
	for _, t := range g.tasks {
		t.priority += to - g.priority
	}
	g.priority = to
	p.queues.refile()
	return engine.Undefined
}

func (i inheritance) assign(t *task) {
	t.priority, t.group = i.priority, i.group
	if i.group != nil {
		t.priority, i.group.tasks = i.group.priority, append(i.group.tasks, t)
	}
}

// hostPostTask takes a function, another that settles its promise, a priority or a group, a delay
// and a signal. It returns a handle. Given nothing, it only marks a call that was refused.
func (p *page) hostPostTask(args engine.Args) engine.Value {
	callback := p.x.Hold("postTask", args.At(0))
	p.x.Watch(callback, timeline.Task)
	p.x.Arm(callback)
	if len(args) == 0 {
		return engine.Undefined
	}
	settle := p.x.Hold("postTask", args.At(1))
	var g *group
	if id := args.At(2).Int(); id > 0 {
		g = p.scheduling.groups[id-1]
	}
	context := p.newContext(p.priorityNamed(args.At(2)), g, args.At(4))
	t := p.newTask("scheduler", callback, func() {
		p.within(context, func() { p.invoke(callback) })
		// The promise is settled only after the callback's microtasks.
		_, thrown := p.vm.Call(settle.Function)
		p.report(thrown)
	})
	p.inherited(context).assign(t)
	p.postAfter(t, milliseconds(args.At(3)))
	return p.handle(t)
}

// hostCurrentSignal returns the signal that yield would inherit.
func (p *page) hostCurrentSignal(engine.Args) engine.Value {
	return p.vm.Keep(p.inherited(p.scheduling.current).signal)
}

// hostResume is scheduler.yield. It takes the function that resumes, and returns a handle.
func (p *page) hostResume(args engine.Args) engine.Value {
	callback := p.x.Hold("scheduler.yield", args.At(0))
	t := p.newTask("scheduler", callback, func() { p.invoke(callback) })
	p.inherited(p.scheduling.current).assign(t)
	t.priority++
	p.post(t)
	return p.handle(t)
}
