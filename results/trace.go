package results

import "evbench/timeline"

// A Trace is the model's account of one schedule.
type Trace struct {
	Steps []Step `json:"steps"`
	// Truncated says that later steps were dropped.
	Truncated bool `json:"truncated,omitempty"`
	// AbridgedAfter, if above 0, is the number of the step after which only those that print were kept.
	AbridgedAfter int `json:"abridged_after,omitempty"`
}

// A StepKind says what the loop did in a step.
type StepKind string

// The kinds of step.
const (
	// Task is the script or a callback that the loop called.
	Task StepKind = "task"
	// Tick is a process.nextTick callback.
	Tick StepKind = "tick"
	// Microtask is a promise job or a queueMicrotask callback.
	Microtask StepKind = "microtask"
	// Wait is the loop blocked, in poll or with no task to run.
	Wait StepKind = "wait"
	// Pass is a phase in which no JavaScript ran, such as idle and prepare.
	Pass StepKind = "pass"
)

// A Step is one thing that the loop did. Times are virtual.
type Step struct {
	Kind StepKind `json:"kind"`
	// Phase is libuv's phase or the browser's task source: "timers", "poll", "rendering".
	Phase string `json:"phase"`
	// API names what the callback was given to: "setTimeout", "readFile", "promise".
	API string `json:"api,omitempty"`
	// Place is where it was scheduled or, for a promise job, where it runs.
	timeline.Place
	// Task numbers a task among all of its execution's, for the model's own use. It is not stored.
	Task int `json:"-"`
	// ScheduledBy is the number of the step that scheduled it, counted from 1; 0 if none did.
	ScheduledBy int     `json:"scheduled_by,omitempty"`
	StartMS     float64 `json:"start_ms"`
	EndMS       float64 `json:"end_ms"`
	// StallMS is the time lost in or just before the step. In Node it includes
	// the one free millisecond boundary.
	StallMS float64 `json:"stall_ms,omitempty"`
	// Skipped counts the callbacks that an abridged trace leaves out just before the step.
	Skipped int `json:"skipped,omitempty"`
	// Job is set for a promise job that runs none of the program's code.
	Job *InternalJob `json:"job,omitempty"`
	// Timer is set for the firing of a timer.
	Timer  *TimerTimes `json:"timer,omitempty"`
	Prints []Print     `json:"prints,omitempty"`
	// Queues is what waits once the step has ended; empty queues are left out.
	Queues []Queue `json:"queues,omitempty"`
}

// An InternalJob says what a promise job is for.
type InternalJob struct {
	Kind JobKind `json:"kind"`
	// Waiter is the nearest code that waits for the promise which the job helps to settle.
	Waiter timeline.Place `json:"waiter,omitzero"`
}

// A JobKind is what an internal promise job does.
type JobKind string

// The kinds of job.
const (
	// Adopts calls the then of a promise, or other thenable, that a promise was resolved with.
	Adopts JobKind = "adopts"
	// Settles hands the outcome of that inner promise to the outer one.
	Settles JobKind = "settles"
	// PassesOn hands an outcome past a then that has no callback for it.
	PassesOn JobKind = "passes"
	// BuiltIn calls a callback of the language's or the runtime's own.
	BuiltIn JobKind = "built-in"
)

// TimerTimes says when a timer was last armed and when it fell due.
type TimerTimes struct {
	AskedMS float64 `json:"asked_ms"`
	ArmedMS float64 `json:"armed_ms"`
	DueMS   float64 `json:"due_ms"`
}

// A Print is one write to stdout, without its final newline.
type Print struct {
	Text string `json:"text"`
	// Stack lists the program's own frames, innermost first.
	Stack []Frame `json:"stack,omitempty"`
}

// A Frame is one call. Function is empty for an anonymous function or the top level.
type Frame struct {
	Function string `json:"function,omitempty"`
	timeline.Place
}

// A Queue is the callbacks waiting in one place, in order.
type Queue struct {
	// Name is "ticks", "microtasks", "timers", "immediates", "thread pool" and so on.
	Name    string    `json:"name"`
	Waiting []Waiting `json:"waiting"`
	// More counts those left out of a long queue.
	More int `json:"more,omitempty"`
}

// Waiting is a callback in a queue.
type Waiting struct {
	API string `json:"api"`
	timeline.Place
	// DueMS is set for what has a time to wait for.
	DueMS *float64 `json:"due_ms,omitempty"`
}

// A CallbackRace is two callbacks whose order decides between two orderings. All four numbers count from 1.
type CallbackRace struct {
	First  int `json:"first"`
	Second int `json:"second"`
	// FirstStep is where one callback wins in the trace of ordering First, and SecondStep where the other does in Second's.
	FirstStep  int `json:"first_step"`
	SecondStep int `json:"second_step"`
}
