package browser

import (
	"cmp"
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// A priority is one of Blink's. A continuation of scheduler.yield has the one above its task's.
type priority int

const (
	idlePriority priority = iota
	background
	_
	normal
	_
	userBlocking
	_
	inputPriority
	priorities
)

// A kind is how a task gets into its queue.
type kind uint8

const (
	// An immediate task is queued by the call that posts it.
	immediate kind = iota
	// A delayed task is queued between two tasks, once it is due.
	delayedTask
	// An arrival is queued by another thread, at any moment of a window.
	arrival
)

// A task is one turn of the loop.
type task struct {
	callback *execution.Callback
	// source is the task source, as a trace shows it.
	source   string
	priority priority
	run      func()
	// group is set when a TaskController can change the priority.
	group *group

	kind kind
	// order counts tasks as they are made, and turn is the turn that made this one.
	order, turn int
	// at is when it was queued, falls due or can first arrive. An arrival after latest is stall.
	at, latest clock.Instant
	// typical is how long after at an arrival usually comes.
	typical time.Duration
	// leeway is how long a delayed task will wait for another.
	leeway time.Duration
	// deep marks a clamped timer. Those have a queue of their own.
	deep bool
	// after, if set, must have left before this arrival can come.
	after *task
	// prompt marks an arrival that is as good as queued: being passed is always stall.
	prompt bool
	// body marks the rest of a fetch's response.
	body bool
	// leftAt is the turn in which it ran or was cancelled.
	left   bool
	leftAt int
}

func (p *page) newTask(source string, callback *execution.Callback, run func()) *task {
	p.posts++
	return &task{callback: callback, source: source, priority: normal, run: run, order: p.posts, turn: len(p.turns) - 1}
}

// stepsTask makes a task that runs a JavaScript generator.
func (p *page) stepsTask(source, api string, steps engine.Value) *task {
	callback := p.x.Hold(api, steps)
	return p.newTask(source, callback, func() {
		p.runSteps(callback, callback.Function)
		p.vm.Release(callback.Function)
	})
}

func (p *page) post(t *task) {
	if len(p.arrivals) > 0 {
		p.x.Clock.Read() // so that a stall just before this can let one in first
	}
	t.at = p.x.Clock.Now()
	p.queues.byPriority[t.priority] = append(p.queues.byPriority[t.priority], t)
}

// postAfter posts a task that need not be punctual.
func (p *page) postAfter(t *task, delay time.Duration) {
	if delay <= 0 {
		p.post(t)
		return
	}
	p.postDelayed(t, p.x.Clock.Read().Add(delay), leeway)
}

// expect posts an arrival.
func (p *page) expect(t *task, earliest, latest clock.Instant) {
	t.kind, t.at, t.latest, t.typical = arrival, earliest, latest, p.between(earliest, latest)/2
	p.arrivals = append(p.arrivals, t)
}

// remove takes a task, which may be nil, out of its queue. Queues drop it when it reaches their head.
func (p *page) remove(t *task) {
	if t != nil && !t.left {
		t.left, t.leftAt = true, len(p.turns)-1
	}
}

func hasLeft(t *task) bool { return t.left }

func trimLeft(tasks []*task) []*task {
	for len(tasks) > 0 && tasks[0].left {
		tasks = tasks[1:]
	}
	return tasks
}

func (p *page) handle(t *task) engine.Value {
	p.handles = append(p.handles, t)
	return engine.Number(len(p.handles))
}

// hostPost takes a task source, an API, steps and a delay, and returns a handle.
func (p *page) hostPost(args engine.Args) engine.Value {
	t := p.stepsTask(p.vm.Text(args.At(0)), p.vm.Text(args.At(1)), args.At(2))
	p.postAfter(t, milliseconds(args.At(3)))
	return p.handle(t)
}

func (p *page) hostCancel(args engine.Args) engine.Value {
	if handle := args.At(0).Int(); handle > 0 {
		p.remove(p.handles[handle-1])
	}
	return engine.Undefined
}

// queues holds the immediate tasks. Blink has a queue for each source, but takes
// the oldest task of the highest priority, which comes to the same.
type queues struct {
	byPriority [priorities][]*task
	// passed counts the delayed tasks in a row that ran while an immediate one waited.
	passed int
	// lastPosted is the turn that posted the last immediate task to run, or 0 if a delayed one has run since.
	lastPosted [priorities]int
}

// count notes the task that runs next, and whether an immediate one of its priority was waiting.
func (q *queues) count(t *task, contested bool) {
	if q.passed++; t.kind != delayedTask || !contested {
		q.passed = 0
	}
	switch t.kind {
	case immediate:
		q.lastPosted[t.priority] = t.turn
	case delayedTask:
		q.lastPosted = [priorities]int{}
	}
}

// first is the next immediate task, or nil.
func (q *queues) first() *task {
	for level := priorities - 1; level >= 0; level-- {
		if q.byPriority[level] = trimLeft(q.byPriority[level]); len(q.byPriority[level]) > 0 {
			return q.byPriority[level][0]
		}
	}
	return nil
}

// refile moves tasks whose priority has changed. They keep their age.
func (q *queues) refile() {
	all := slices.Concat(q.byPriority[:]...)
	slices.SortFunc(all, func(a, b *task) int { return cmp.Compare(a.order, b.order) })
	q.byPriority = [priorities][]*task{}
	for _, t := range all {
		q.byPriority[t.priority] = append(q.byPriority[t.priority], t)
	}
}
