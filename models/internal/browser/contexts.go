package browser

import (
	"slices"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
	"evbench/programs"
	"evbench/timeline"
)

// contexts is scheduler.postTask and scheduler.yield, and the scheduling state that passes from one to the other.
// https://wicg.github.io/scheduling-apis/#sec-scheduling-tasks-processing-model
type contexts struct {
	*agent
	groups []*group
	// inheritances holds that of context 1, 2 and so on.
	inheritances []inheritance
	current      taskContext
}

// A group is the tasks that follow one TaskSignal's priority.
type group struct {
	priority scheduler.Priority
	members  []*scheduler.Task
}

// An inheritance is what a task hands down to a call of scheduler.yield.
type inheritance struct {
	priority scheduler.Priority
	// group counts from 1, and is 0 for a fixed priority.
	group  int
	signal engine.Value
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
	mayYield := program.Graph().MayUse("yield")
	return func(name string) bool {
		switch name {
		case dialect.AwaitKeepsContext:
			return mayYield
		case "page", "bareSymbolKeys", "hiddenByteLength": // the shared console asks for these
			return true
		}
		if !slices.ContainsFunc(dialect.Differences, func(d dialect.Difference) bool { return d.Name == name }) {
			panic("the browser model was asked for the unknown feature " + name)
		}
		return true
	}
}

func (c *contexts) add(i inheritance) taskContext {
	if i.priority == scheduler.Normal && i.group == 0 && i.signal.IsUndefined() {
		return noContext
	}
	i.signal = c.vm.Keep(i.signal)
	c.inheritances = append(c.inheritances, i)
	return taskContext(len(c.inheritances))
}

func (c *contexts) inherited(context taskContext) inheritance {
	switch context {
	case noContext:
		return inheritance{priority: scheduler.Normal, signal: engine.Undefined}
	case lostContext:
		c.x.Unmodelled("scheduler.yield whose inherited priority cannot be traced")
	}
	return c.inheritances[context-1]
}

// within starts work in a context, and leaves none behind.
func (c *contexts) within(context taskContext, work func()) {
	c.current = context
	work()
	c.current = noContext
}

// ofNextMicrotask is the context in which the oldest microtask starts. A handler that has a context enters it.
// So does the program's await, unless it throws. A thenable's job cannot, and looks like a native handler's.
func (c *contexts) ofNextMicrotask() taskContext {
	if len(c.inheritances) == 0 {
		return noContext
	}
	for job := range c.vm.Jobs() {
		if job.Await || !job.Enqueued && job.Frame == (engine.Frame{}) {
			return lostContext
		}
		break
	}
	return noContext
}

func (c *contexts) hostCurrent() int { return int(c.current) }

func (c *contexts) hostEnter(context int) {
	c.current = taskContext(context)
}

func priorityNamed(name string) scheduler.Priority {
	switch name {
	case "user-blocking":
		return scheduler.UserBlocking
	case "background":
		return scheduler.Background
	}
	return scheduler.Normal
}

func (c *contexts) hostNewGroup(priority string) int {
	c.groups = append(c.groups, &group{priority: priorityNamed(priority)})
	return len(c.groups)
}

// hostSetPriority takes a group and a priority.
func (c *contexts) hostSetPriority(number int, priority string) {
	g, to := c.groups[number-1], priorityNamed(priority)
	for _, t := range g.members {
		t.Priority += to - g.priority
	}
	g.priority = to
	c.tasks.Refile()
}

// prioritize gives a task the priority of a context.
func (c *contexts) prioritize(t *scheduler.Task, context taskContext) {
	i := c.inherited(context)
	t.Priority, t.Group = i.priority, i.group
	if i.group != 0 {
		g := c.groups[i.group-1]
		t.Priority, g.members = g.priority, append(g.members, t)
	}
}

// hostPostTask takes a function, another that settles its promise, a priority or a group, a delay
// and a signal. It returns a handle. Given nothing, it only marks a call that was refused.
func (c *contexts) hostPostTask(function, settler, priorityOrGroup engine.Value, delayMS float64, signal engine.Value) engine.Value {
	callback := c.x.Hold("postTask", function)
	c.x.Watch(callback, timeline.Task)
	c.x.Arm(callback)
	if function.IsUndefined() {
		return engine.Undefined
	}
	settle := c.x.Hold("postTask", settler)
	context := c.add(inheritance{priorityNamed(c.vm.Text(priorityOrGroup)), max(priorityOrGroup.Int(), 0), signal})
	t := c.tasks.NewTask("scheduler", callback, func() {
		c.within(context, func() { c.invoke(callback) })
		// The promise is settled only after the callback's microtasks.
		_, thrown := c.vm.Call(settle.Function)
		c.report(thrown)
	})
	c.prioritize(t, context)
	c.postAfter(t, milliseconds(delayMS))
	return c.handle(t)
}

// hostCurrentSignal returns the signal that yield would inherit.
func (c *contexts) hostCurrentSignal() engine.Value {
	return c.vm.Keep(c.inherited(c.current).signal)
}

// hostResume is scheduler.yield. It takes the function that resumes, and returns a handle.
func (c *contexts) hostResume(function engine.Value) engine.Value {
	c.needsCurrentScheduler("scheduler.yield")
	callback := c.x.Hold("scheduler.yield", function)
	t := c.tasks.NewTask("scheduler", callback, func() { c.invoke(callback) })
	c.prioritize(t, c.current)
	t.Priority++
	c.tasks.Post(t)
	return c.handle(t)
}
