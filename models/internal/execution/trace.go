package execution

import (
	"slices"
	"strings"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/results"
	"evbench/timeline"
)

// Limits on one trace.
const (
	// After maxSteps, a trace keeps only the steps that print.
	maxSteps  = 1000
	maxPrints = 1000
	maxFrames = 12
	// QueueShown is how many callbacks of a queue a trace names.
	QueueShown  = 8
	maxJobCount = 10_000
)

// A Queue is one of the loop's queues, for a trace.
type Queue struct {
	Name string
	// Waiting need hold only the first QueueShown of Length.
	Waiting []*Callback
	Length  int
}

// A tracer keeps instants, as times are known only when the path is complete. A nil tracer keeps nothing.
type tracer struct {
	realm  *Realm
	clock  *clock.Clock
	queues func() []Queue

	steps []tracedStep
	marks []tracedMark
	// count is the number of the latest step, or 0 once the trace is abridged, where that step may yet be dropped.
	count, prints int
	open          bool
	// jobOrigins holds, for each waiting microtask, the step that queued it.
	jobOrigins []int
	// running is the place of the callback under way, if a probe brackets it too.
	running timeline.Place
}

type tracedStep struct {
	results.Step
	start, end clock.Instant
	readings   int
	timer      *Callback
	routine    bool
	// dues has the due time of each waiting callback, queue by queue.
	dues []*clock.Instant
}

type tracedMark struct {
	timeline.Mark
	at clock.Instant
}

func (t *tracer) tracing() bool { return t != nil && t.prints <= maxPrints }

func (t *tracer) abridged() bool { return len(t.steps) > maxSteps }

func (t *tracer) traceRunning(callback *Callback) {
	if t == nil {
		return
	}
	t.running = timeline.Place{}
	if callback.id.Kind != "" {
		t.running = callback.place
	}
}

func (t *tracer) record(op timeline.Op, callback *Callback) {
	if t == nil || callback.id.Kind == "" {
		return
	}
	mark := timeline.Mark{Op: op, Callback: callback.id}
	if op == timeline.Arm && (mark.Kind == timeline.Timer || mark.Kind == timeline.Sleep) {
		mark.Place, mark.Asked = callback.place, callback.Asked
	}
	t.marks = append(t.marks, tracedMark{mark, t.clock.Now()})
}

// waited notes a step in which the loop was blocked.
func (t *tracer) waited(phase string, since clock.Instant) {
	if t.tracing() && !t.abridged() {
		t.beginStep(results.Wait, phase, &Callback{})
		t.endStep()
		t.steps[len(t.steps)-1].start = since
	}
}

func (t *tracer) beginStep(kind results.StepKind, phase string, callback *Callback) {
	if !t.tracing() {
		return
	}
	t.endStep()
	if t.abridged() && kind == results.Pass {
		return
	}
	step := tracedStep{
		Step:  results.Step{Kind: kind, Phase: phase, API: callback.API, Place: callback.place, ScheduledBy: callback.step, Job: callback.job},
		start: t.clock.Now(), routine: callback.Routine,
	}
	if kind := callback.id.Kind; callback.Due != nil && (kind == timeline.Timer || kind == timeline.Sleep) {
		due := *callback.Due
		step.timer = &Callback{Due: &due, Asked: callback.Asked, armed: callback.armed}
		callback.armed = step.start // an interval is measured from its last firing
	}
	if callback.step > 0 {
		t.steps[callback.step-1].routine = false
	}
	if dropped, found := t.dropSilent(); found {
		step.Skipped = dropped.Skipped
		if dropped.Kind != results.Pass && dropped.Kind != results.Wait {
			step.Skipped++
		}
	}
	t.steps, t.open = append(t.steps, step), true
	t.count = len(t.steps)
	if t.abridged() {
		t.count = 0
	}
}

// dropSilent removes the latest step of an abridged trace, unless it printed.
func (t *tracer) dropSilent() (dropped tracedStep, found bool) {
	last := len(t.steps) - 1
	if !t.abridged() || len(t.steps[last].Prints) > 0 {
		return dropped, false
	}
	dropped, t.steps = t.steps[last], t.steps[:last]
	return dropped, true
}

func (t *tracer) numberTask(number int) {
	if t != nil && t.open {
		t.steps[len(t.steps)-1].Task = number
	}
}

func (t *tracer) endStep() {
	if t == nil || !t.open {
		return
	}
	t.open = false
	step := &t.steps[len(t.steps)-1]
	step.end, step.readings = t.clock.Now(), t.clock.Readings()
	if t.abridged() && len(step.Prints) == 0 {
		return
	}
	for _, queue := range append([]Queue{t.microtasks()}, t.queues()...) {
		if queue.Length == 0 {
			continue
		}
		shown := results.Queue{Name: queue.Name}
		for _, callback := range queue.Waiting[:min(len(queue.Waiting), QueueShown)] {
			shown.Waiting = append(shown.Waiting, results.Waiting{API: callback.API, Place: callback.place})
			var due *clock.Instant
			if callback.Due != nil {
				due = new(*callback.Due)
			}
			step.dues = append(step.dues, due)
		}
		shown.More = queue.Length - len(shown.Waiting)
		step.Queues = append(step.Queues, shown)
	}
}

// microtasks describes the engine's queue, and credits its new jobs to the step that has just ended.
func (t *tracer) microtasks() Queue {
	queue := Queue{Name: "microtasks", Length: t.realm.VM.CountJobs(maxJobCount)}
	for len(t.jobOrigins) < queue.Length {
		t.jobOrigins = append(t.jobOrigins, t.count)
	}
	for job := range t.realm.VM.Jobs() {
		queue.Waiting = append(queue.Waiting, t.describeJob(job))
		if len(queue.Waiting) == QueueShown {
			break
		}
	}
	return queue
}

func (t *tracer) describeJob(job engine.Job) *Callback {
	callback := &Callback{API: "promise"}
	if job.Enqueued {
		callback.API = "queueMicrotask"
	} else if job.Await {
		callback.API = "await"
	}
	callback.place = t.realm.placeOf(job.Frame)
	return callback
}

func (t *tracer) nextJob() (callback *Callback) {
	t.endStep()
	for job := range t.realm.VM.Jobs() {
		callback = t.describeJob(job)
		if !job.Enqueued && !callback.place.Known() {
			callback.job = t.describeInternal(job)
		}
		break
	}
	if !t.abridged() {
		t.microtasks()
		callback.step, t.jobOrigins = t.jobOrigins[0], t.jobOrigins[1:]
	}
	return callback
}

var jobKinds = [...]results.JobKind{
	engine.CallsHandler: results.BuiltIn, engine.Adopts: results.Adopts, engine.Settles: results.Settles, engine.PassesOn: results.PassesOn,
}

func (t *tracer) describeInternal(job engine.Job) *results.InternalJob {
	waiters := t.realm.VM.Waiters(job)
	described := &results.InternalJob{Kind: jobKinds[job.Purpose]}
	if at := slices.IndexFunc(waiters, isProgramFrame); at >= 0 {
		described.Waiter = t.realm.placeOf(waiters[at])
	}
	return described
}

func (t *tracer) print(text string) {
	if !t.tracing() || len(t.steps) == 0 {
		return
	}
	step := &t.steps[len(t.steps)-1]
	t.prints++
	if t.prints > maxPrints {
		return
	}
	printed := results.Print{Text: strings.TrimSuffix(text, "\n")}
	for frame := range t.realm.VM.Stack() {
		if !isProgramFrame(frame) {
			continue
		}
		printed.Stack = append(printed.Stack, results.Frame{Function: frame.Function, Place: t.realm.placeOf(frame)})
		if len(printed.Stack) == maxFrames {
			break
		}
	}
	step.Prints = append(step.Prints, printed)
}

// origin is the line of the program that the latest step goes back to, through the steps that scheduled it.
func (t *tracer) origin() timeline.Place {
	for number := len(t.steps); number > 0; number = min(t.steps[number-1].ScheduledBy, number-1) {
		if place := t.steps[number-1].Place; place.Line > 0 {
			return place
		}
	}
	return timeline.Place{}
}
