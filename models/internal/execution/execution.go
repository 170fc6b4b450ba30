package execution

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"evbench/lines"
	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/readings"
	"evbench/models/internal/replay"
	"evbench/models/internal/search"
	"evbench/results"
	"evbench/timeline"
)

// Limits on one execution.
const (
	// MaxWork is in the engine's units, and takes about three seconds, or twice that if built-ins do as much again.
	MaxWork = 15_000
	// MaxTasks callbacks from the loop mark a program that does not end.
	MaxTasks = 120_000
	// MaxJobs bounds ticks and microtasks.
	MaxJobs = 1_200_000
	// MaxOutputBytes bounds stdout.
	MaxOutputBytes = 16 << 20
)

// A Plan says how to run one execution.
type Plan struct {
	// Path is the choices to repeat. After them, each is the first that is feasible.
	Path search.Path
	// Budget is the most stall that a new choice may need.
	Budget time.Duration
	// Horizon is the number of tasks after which to stop.
	Horizon int
	// Seed decides what Math.random gives.
	Seed       uint64
	Distortion readings.Distortion
	// Guide, if set, is a real trial that the execution must follow.
	Guide *Guide
	// Muted, if above 0, numbers a task whose callback is not called, to show what the output owes to it.
	Muted int
	// Detailed asks for Outcome.Trace and Outcome.Marks.
	Detailed bool
	// Unpruned asks for the slow reference search: the loop offers every choice that the
	// runtime has, even one that cannot change the output. Tests hold the pruned search against it.
	Unpruned bool
	// Unreduced asks for every order of the callbacks, even those that lead to one state.
	Unreduced bool
}

// A Course is what the search tells one execution besides its plan. The path that results repeats without it.
type Course struct {
	// These are the search.Chooser's.
	History   *search.History
	Dice      *rand.Rand
	Surprises int
	// Trail, if set, lets it resume.
	Trail *Trail
}

// An Ending is why an execution stopped.
type Ending uint8

// The endings.
const (
	Finished Ending = iota
	// Abandoned means that the path is infeasible, repeats another, or left its guide.
	Abandoned
	Unmodelled
	PastHorizon
	OutOfWork
	OutOfJobs
	OutOfMemory
	Flooded
	// Failed means that the set-up or evbench itself is at fault, as Outcome.Err says.
	Failed
	// again means that the realm has learnt something, and the plan must be run anew.
	again
)

// An Outcome is what one execution did.
type Outcome struct {
	Ending Ending
	Err    error
	Lines  []Line
	// ErrorLines is what the program itself wrote to stderr, if the realm counts that. Stderr is the start of all of it.
	ErrorLines []Line
	Stderr     string
	Exit       int
	Stall      time.Duration
	// Assumes has an entry for each time that the path leans on the runtime's unseen work.
	Assumes results.Assumptions
	// TrialStall is the time that a guide's own timestamps show as lost.
	TrialStall time.Duration
	// Path is every choice made, and Branches the feasible ones not taken beyond the plan's.
	Path     search.Path
	Branches []search.Branch
	// Surprises counts the choices at which a cold run usually goes the other way.
	Surprises int
	// Effort is in units of about a microsecond, and repeats exactly.
	Effort  int
	Missing *results.MissingAPI
	Notes   []string
	Effects timeline.Effects
	// ReadClock and Drew say that the program looked at the time and called Math.random.
	ReadClock, Drew bool
	// ReadStack says that it looked at a stack trace.
	ReadStack bool
	// ReworkedLocalized says that it did something else with text in the user's locale than
	// print it, and ReworkedMessage with a message that only a real runtime can word.
	ReworkedLocalized, ReworkedMessage bool
	// Spun says that a busy-wait was hurried along, and LoopSpun that the loop itself was.
	Spun, LoopSpun bool
	// AssumedSpeed says that some work was taken to last at least a certain time.
	AssumedSpeed bool
	// OverBudget says that some option may have been refused only for the stall that it needs.
	OverBudget bool
	Tasks      int

	Trace *results.Trace
	Marks []timeline.Mark
	// Followed is how far a guided execution came.
	Followed     timeline.Progress
	Expectations []timeline.Expectation
}

// An Execution is one run in progress.
type Execution struct {
	*Realm
	*search.Chooser
	Clock *clock.Clock
	// Effects is for the loop to set.
	Effects *timeline.Effects
	// Queues describes the loop's own queues. It is called only for a trace.
	Queues func() []Queue
	// StandIns, if set, finds the values in a printed line that differ from run to run, such as a port number.
	StandIns func(line string) []lines.Range
	// Rehearsal is nil except during one.
	Rehearsal *Rehearsal

	plan        Plan
	outcome     Outcome
	tasks, jobs int
	registered  map[timeline.Kind]int
	dice        *rand.Rand
	output      output
	readings    *readings.Clocks
	code        codeTime
	follower    *replay.Follower
	tracer      *tracer
	// undescribed is the length of the path at the last host call of Unknown effect.
	undescribed int
}

// Run executes a loop's program once.
func Run(loop Loop, plan Plan) Outcome { return Explore(loop, plan, Course{}) }

// Explore is Run as a part of a search.
func Explore(loop Loop, plan Plan, course Course) Outcome {
	for cautious := false; ; {
		loop.Realm().resume(course.Trail, plan.Path)
		x := start(loop.Realm(), plan)
		if course.Trail != nil {
			x.OnBranch = func() { course.Trail.mark(x) }
		}
		x.History, x.Dice, x.Surprises, x.Cautious = course.History, course.Dice, course.Surprises, cautious
		switch ending := x.attempt(loop); {
		case ending == Abandoned && x.Independent > 0:
			cautious = true // the order that was to stand for all has come to nothing
		case ending != again:
			return x.conclude(ending)
		}
		course.Trail.forget()
	}
}

func start(r *Realm, plan Plan) *Execution {
	r.VM.MaxWork, r.hostCalls = MaxWork, 0
	r.clock.Reset(r.Scale, plan.Budget)
	x := &Execution{Realm: r, Clock: &r.clock, plan: plan, registered: map[timeline.Kind]int{}}
	x.Effects = &x.outcome.Effects
	x.Chooser = search.NewChooser(x.Clock, r.Scale.Grain, plan.Path)
	x.Forced = plan.Distortion.FixesSchedule()
	if plan.Guide != nil {
		x.follower = replay.Follow(plan.Guide.Trial, x.Clock, replay.Tolerance{Lag: r.Lag, Lead: r.Lead, Grain: r.Scale.Grain}, r.VM.Work)
	}
	x.readings = readings.New(readings.Setup{
		Clock: x.Clock, Scale: r.Scale, Epoch: r.epoch, Distortion: plan.Distortion, BusyWaits: r.busyWaits, Follower: x.follower,
	})
	if plan.Detailed {
		x.tracer = &tracer{realm: r, clock: x.Clock, queues: func() []Queue { return x.Queues() }}
	}
	r.current = x
	return x
}

func (x *Execution) attempt(loop Loop) (ending Ending) {
	defer func() {
		stop := recover()
		x.VM.Unrecorded() // until the next execution
		if x.readings.EndedByJump() {
			ending = again
		}
		switch stop := stop.(type) {
		case nil:
		case Ending:
			ending = max(ending, stop)
		case readings.Learnt, engine.Diverged:
			ending = again
		case search.Stop:
			ending = max(ending, [...]Ending{search.Infeasible: Abandoned, search.TooHard: PastHorizon, search.Visited: Abandoned}[stop])
		case engine.Exhaustion:
			ending = max(ending, [...]Ending{engine.OutOfMemory: OutOfMemory, engine.OutOfWork: OutOfWork, engine.Cancelled: Abandoned}[stop])
		default:
			// The next execution starts from the snapshot, so the fault costs nothing else its result.
			x.outcome.Err, ending = fmt.Errorf("%s: evbench itself failed, through no fault of the program; please report this: %v", x.Program.Name, stop), Failed
		}
	}()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	loop.Run(x)
	return Finished
}

func (x *Execution) conclude(ending Ending) Outcome {
	x.current = nil
	x.Conclude()
	if x.readings.Used {
		x.preloading.expectMore() // it will be repeated with other clocks
	}
	if ending == Finished && !x.flushOutput() {
		ending = Abandoned
	}
	if x.follower != nil {
		ending = x.concludeGuided(ending)
	}
	if ending == Finished && !x.plan.Distortion.FixesSchedule() && !x.Clock.Feasible() {
		ending = Abandoned
	}
	outcome := x.outcome
	outcome.Ending, outcome.Stderr = ending, x.output.stderr.String()
	outcome.Tasks, outcome.AssumedSpeed = x.tasks, x.readings.AssumedSpeed || x.Clock.AssumesSpeed()
	outcome.Path, outcome.Branches, outcome.Assumes = x.Path, x.Branches, x.Assumes
	outcome.ReadClock, outcome.Spun, outcome.LoopSpun = x.readings.Used, x.readings.Spun, x.readings.LoopSpun
	outcome.OverBudget, outcome.Surprises = x.Clock.OverBudget, x.Surprises
	outcome.Stall = x.Clock.Stall()
	outcome.Effort = x.effort()
	if x.tracer != nil && ending != Abandoned {
		outcome.Trace, outcome.Marks = x.tracer.resolve()
	}
	return outcome
}

// Prunes reports whether the loop may skip choices that cannot change the output.
func (x *Execution) Prunes() bool { return !x.plan.Unpruned }

// SetExit sets the exit code.
func (x *Execution) SetExit(code int) { x.outcome.Exit = code }

// Finish ends the program at once, even from inside a host function.
func (x *Execution) Finish() { panic(Finished) }

// BlockForever ends a program whose loop waits for something that cannot come.
func (x *Execution) BlockForever() {
	if guide := x.plan.Guide; guide != nil && (!guide.Cut || x.outcome.Followed.Lines < len(guide.Lines)) {
		x.Abandon()
	}
	panic(PastHorizon)
}

// Fail ends the whole prediction with an error.
func (x *Execution) Fail(err error) {
	x.outcome.Err = err
	panic(Failed)
}

// Abandon drops a path that another one covers.
func (x *Execution) Abandon() { panic(Abandoned) }

// Unmodelled stops at an API that the model lacks. No catch block sees it.
func (x *Execution) Unmodelled(api string) { x.UnmodelledAt(api, x.Place()) }

// UnmodelledAt is Unmodelled for a line that is not running, such as an import.
func (x *Execution) UnmodelledAt(api string, place timeline.Place) {
	if place.Line == 0 && x.tracer != nil {
		place = x.tracer.origin()
	}
	x.outcome.Missing = &results.MissingAPI{API: api, Place: place}
	panic(Unmodelled)
}

// Note adds a caveat, as one sentence, to the prediction.
func (x *Execution) Note(note string) {
	if !slices.Contains(x.outcome.Notes, note) {
		x.outcome.Notes = append(x.outcome.Notes, note)
	}
}

func (x *Execution) hostRandom() float64 {
	x.outcome.Drew = true
	if x.follower != nil {
		if draw, recorded := x.follower.Draw(); recorded {
			return draw
		}
	}
	if x.dice == nil {
		x.dice = rand.New(rand.NewPCG(x.plan.Seed, 0))
	}
	return x.dice.Float64()
}
