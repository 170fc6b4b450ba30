package browser

import (
	"evbench/internal/timeline"
	"evbench/models/engine"
)

// scheduling is the state behind scheduler.postTask and scheduler.yield.
type scheduling struct {
	groups []*group
	// current is what a call to yield would inherit, or nil.
	current *inheritance
}

// A group is the tasks that follow one TaskSignal's priority.
type group struct {
	priority priority
	tasks    []*task
}

// An inheritance is what a task hands down to its continuations.
type inheritance struct {
	priority priority
	group    *group
	// context is JavaScript's part: the signal, if there is one.
	context engine.Value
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

func (i *inheritance) assign(t *task) {
	t.priority, t.group = i.priority, i.group
	if i.group != nil {
		t.priority, i.group.tasks = i.group.priority, append(i.group.tasks, t)
	}
}

// hostPostTask takes a function, another that settles its promise, a priority or a group, a delay
// and a context. It returns a handle. Given nothing, it only marks a call that was refused.
func (p *page) hostPostTask(args engine.Args) engine.Value {
	callback := p.x.Hold("postTask", args.At(0))
	p.x.Watch(callback, timeline.Task)
	p.x.Arm(callback)
	if len(args) == 0 {
		return engine.Undefined
	}
	settle := p.x.Hold("postTask", args.At(1))
	heritage := &inheritance{priority: p.priorityNamed(args.At(2)), context: p.vm.Keep(args.At(4))}
	if id := args.At(2).Int(); id > 0 {
		heritage.group = p.scheduling.groups[id-1]
	}
	t := p.newTask("scheduler", callback, func() {
		p.scheduling.current = heritage
		p.invoke(callback)
		p.scheduling.current = nil
		// The promise is settled only after the callback's microtasks.
		_, thrown := p.vm.Call(settle.Function)
		p.report(thrown)
	})
	heritage.assign(t)
	p.postAfter(t, milliseconds(args.At(3)))
	return p.handle(t)
}

// hostCurrentTask returns the context that yield would inherit.
func (p *page) hostCurrentTask(engine.Args) engine.Value {
	if p.scheduling.current == nil {
		return engine.Undefined
	}
	return p.vm.Keep(p.scheduling.current.context)
}

// hostResume is scheduler.yield. It takes the function that resumes, and returns a handle.
func (p *page) hostResume(args engine.Args) engine.Value {
	callback, heritage := p.x.Hold("scheduler.yield", args.At(0)), p.scheduling.current
	t := p.newTask("scheduler", callback, func() {
		p.scheduling.current = heritage
		p.invoke(callback)
		p.scheduling.current = nil
	})
	if heritage != nil {
		heritage.assign(t)
	}
	t.priority++
	p.post(t)
	return p.handle(t)
}
