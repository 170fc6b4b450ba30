package execution

import (
	"strings"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/results"
	"evbench/timeline"
)

// Limits on one trace.
const (
	maxSteps  = 1000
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

// A tracer keeps instants, as times are known only when the path is complete.
type tracer struct {
	steps []tracedStep
	marks []tracedMark
	// count and prints stop once either has passed maxSteps.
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

func (x *Execution) tracing() bool { return x.tracer != nil && x.tracer.count <= maxSteps }

func (x *Execution) traceRunning(callback *Callback) {
	if x.tracer == nil {
		return
	}
	x.tracer.running = timeline.Place{}
	if callback.id.Kind != "" {
		x.tracer.running = callback.place
	}
}

func (x *Execution) record(op timeline.Op, callback *Callback) {
	if x.tracer == nil || callback.id.Kind == "" {
		return
	}
	mark := timeline.Mark{Op: op, Callback: callback.id}
	if op == timeline.Arm && (mark.Kind == timeline.Timer || mark.Kind == timeline.Sleep) {
		mark.Place, mark.Asked = callback.place, callback.Asked
	}
	x.tracer.marks = append(x.tracer.marks, tracedMark{mark, x.Clock.Now()})
}

// Pass notes a phase in which no JavaScript runs.
func (x *Execution) Pass(phase string) {
	x.beginStep(results.Pass, phase, &Callback{})
	x.endStep()
}

// Waited notes that the loop has been blocked since an instant, if any time has passed.
func (x *Execution) Waited(phase string, since clock.Instant) {
	if x.tracing() {
		x.beginStep(results.Wait, phase, &Callback{})
		x.endStep()
		x.tracer.steps[len(x.tracer.steps)-1].start = since
	}
}

func (x *Execution) beginStep(kind results.StepKind, phase string, callback *Callback) {
	if !x.tracing() {
		return
	}
	x.endStep()
	step := tracedStep{
		Step:  results.Step{Kind: kind, Phase: phase, API: callback.API, Place: callback.place, ScheduledBy: callback.step},
		start: x.Clock.Now(), routine: callback.Routine,
	}
	if kind := callback.id.Kind; callback.Due != nil && (kind == timeline.Timer || kind == timeline.Sleep) {
		due := *callback.Due
		step.timer = &Callback{Due: &due, Asked: callback.Asked, armed: callback.armed}
		callback.armed = step.start // an interval is measured from its last firing
	}
	if callback.step > 0 {
		x.tracer.steps[callback.step-1].routine = false
	}
	x.tracer.steps, x.tracer.open = append(x.tracer.steps, step), true
	x.tracer.count++
}

func (x *Execution) endStep() {
	t := x.tracer
	if t == nil || !t.open {
		return
	}
	t.open = false
	step := &t.steps[len(t.steps)-1]
	step.end, step.readings = x.Clock.Now(), x.Clock.Readings()
	queues := []Queue{x.microtasks()}
	if x.Queues != nil {
		queues = append(queues, x.Queues()...)
	}
	for _, queue := range queues {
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
func (x *Execution) microtasks() Queue {
	queue := Queue{Name: "microtasks", Length: x.VM.CountJobs(maxJobCount)}
	for len(x.tracer.jobOrigins) < queue.Length {
		x.tracer.jobOrigins = append(x.tracer.jobOrigins, x.tracer.count)
	}
	for job := range x.VM.Jobs() {
		if queue.Waiting = append(queue.Waiting, x.describeJob(job)); len(queue.Waiting) == QueueShown {
			break
		}
	}
	return queue
}

func (x *Execution) describeJob(job engine.Job) *Callback {
	callback := &Callback{API: "promise"}
	if job.Enqueued {
		callback.API = "queueMicrotask"
	} else if job.Await {
		callback.API = "await"
	}
	callback.place = x.placeOf(job.Frame)
	return callback
}

func (x *Execution) nextJob() *Callback {
	x.endStep()
	callback := x.microtasks().Waiting[0]
	callback.step, x.tracer.jobOrigins = x.tracer.jobOrigins[0], x.tracer.jobOrigins[1:]
	return callback
}

func (x *Execution) tracePrint(text string) {
	if !x.tracing() || len(x.tracer.steps) == 0 {
		return
	}
	step := &x.tracer.steps[len(x.tracer.steps)-1]
	if x.tracer.prints++; x.tracer.prints > maxSteps {
		x.tracer.count = maxSteps + 1
		return
	}
	printed := results.Print{Text: strings.TrimSuffix(text, "\n")}
	for frame := range x.VM.Stack() {
		if !isProgramFrame(frame) {
			continue
		}
		printed.Stack = append(printed.Stack, results.Frame{Function: frame.Function, Place: x.placeOf(frame)})
		if len(printed.Stack) == maxFrames {
			break
		}
	}
	step.Prints = append(step.Prints, printed)
}
