package execution

import (
	"fmt"
	"math"
	"time"

	"evbench/timeline"
)

const (
	// spinThreshold readings in a row from one site are suspected of being a busy-wait.
	spinThreshold  = 20
	frozenReadings = 3000
	// loopSpinThreshold turns of the loop in no time are taken for a busy-wait too.
	loopSpinThreshold = 2000
	readingCost       = 50 * time.Nanosecond
	// A timeJump moves every field of a date.
	timeJump = 400*24*time.Hour + time.Hour + time.Minute + 7500*time.Millisecond
	// startUp is what performance.now reads as the script starts.
	startUp = 30 * time.Millisecond
)

// A Distortion changes what the program reads from its clocks, and nothing that the loop sees.
type Distortion struct {
	// Skew is added to every reading after the first task.
	Skew time.Duration
	// Shift moves the time of day, and Drift makes each new reading later. Under
	// either, the path is repeated whether or not it is still feasible, to show
	// which printed numbers come from the clock.
	Shift, Drift time.Duration
	// SparesWaits keeps Drift out of busy-waits, which it would shorten enough to change the schedule.
	SparesWaits bool
	// Pace is how fast the program sees its code run.
	Pace Pace
	// FreezesWaits lets the first busy-waits turn thousands of times before any time passes.
	FreezesWaits bool
	// OtherFrames changes the frames of every stack trace, to show which printed text comes from them.
	OtherFrames bool
}

// A Pace is a speed of code that needs no stall.
type Pace uint8

// The paces.
const (
	Instant Pace = iota
	Typical
	Slowest
)

func (d Distortion) fixesSchedule() bool { return d.Shift != 0 || d.Drift != 0 || d.OtherFrames }

// readings is the clock as the program sees it.
type readings struct {
	site    uint64
	repeats int
	spun    time.Duration
	// jumped is set while testing whether a loop ends once enough time has passed.
	jumped bool
	// last is the latest elapsed time read, and lead what has been added to keep that from falling.
	last, lead time.Duration
	// drift has built up over fresh readings.
	drift  time.Duration
	fresh  int
	frozen int
	// unrecorded is set once a clock has been read in a way that no probe records.
	unrecorded bool
	// turns counts those of the loop since turnsAt.
	turns   int
	turnsAt time.Duration
}

// hostReadClock takes a timeline.Clock, and whether a probe records this way of reading it.
func (x *Execution) hostReadClock(clock int, recorded bool) float64 {
	source := timeline.Clock(clock)
	x.outcome.ReadClock = true
	r, site := &x.readings, x.VM.Site()
	r.unrecorded = r.unrecorded || !recorded
	repeated := site == r.site && r.repeats > 0
	if r.jumped {
		r.jumped, x.spins[r.site] = false, !repeated
		panic(again)
	}
	if !repeated {
		r.site, r.repeats, r.spun = site, 0, 0
		r.fresh++
		if !x.plan.Distortion.SparesWaits || !x.spins[site] {
			r.drift += x.plan.Distortion.Drift * time.Duration(1+r.fresh%3)
		}
	}
	if x.follower != nil && recorded {
		if value, recorded := x.follower.reading(source); recorded {
			r.repeats = 1
			return value
		}
	}
	r.repeats++
	x.passTime(source)
	return x.clockValue(source)
}

// passTime charges a reading. A busy-wait is hurried along, in steps that land on whole milliseconds.
func (x *Execution) passTime(source timeline.Clock) {
	r := &x.readings
	spins, known := x.spins[r.site]
	switch {
	case r.repeats <= spinThreshold || known && !spins:
		x.Spend(readingCost, 0)
		return
	case !known:
		r.jumped = true
		r.lead += timeJump
		return
	}
	x.outcome.Spun = true
	if x.plan.Distortion.FreezesWaits && r.repeats <= frozenReadings && r.frozen < 3*frozenReadings {
		r.frozen++
		return
	}
	step, slop := time.Millisecond, time.Duration(0)
	if source == timeline.Performance && r.spun < 20*time.Millisecond {
		step /= 10
	}
	if source == timeline.Wall && r.spun == 0 {
		// Date.now was already part of the way through a millisecond.
		slop = time.Millisecond
	}
	if x.plan.Distortion.Drift != 0 && r.repeats%2 == 0 {
		return // so that a count of turns moves too
	}
	r.spun += step
	if x.follower != nil {
		x.follower.waited(source, step-slop)
	}
	x.Spend(step, slop)
}

// Turn counts a turn of the loop that did not block although something waits for
// its time. Code may take no time, so a loop that spins until then must be hurried along.
func (x *Execution) Turn() {
	r := &x.readings
	if now := x.Clock.Time(x.Clock.Now()); now-r.turnsAt > x.Scale.Forgiven {
		r.turns, r.turnsAt = 0, now
	}
	if r.turns++; r.turns > loopSpinThreshold && x.follower == nil {
		x.outcome.LoopSpun = true
		x.Clock.Spend(time.Millisecond, 0)
		r.turnsAt += time.Millisecond
	}
}

// Spend passes time that may really be up to slop shorter.
func (x *Execution) Spend(d, slop time.Duration) {
	if x.follower != nil && x.follower.isPinned() {
		// A trial's own timestamps say how long it really took.
		slop = d
	}
	x.outcome.AssumedSpeed = true
	x.Clock.Spend(d, slop)
}

// elapsed is the time since the start, as the program sees it.
func (x *Execution) elapsed() time.Duration {
	r := &x.readings
	now := x.Clock.Time(x.Clock.Now())
	switch x.plan.Distortion.Pace {
	case Typical:
		now = max(now, x.Clock.TypicalNow())
	case Slowest:
		now = max(now, x.Clock.SlowestNow())
	}
	now += r.lead
	if x.tasks > 1 {
		now += x.plan.Distortion.Skew
	}
	if now < r.last {
		r.lead += r.last - now
	}
	r.last = max(r.last, now)
	return r.last
}

func (x *Execution) clockValue(source timeline.Clock) float64 {
	if x.follower != nil {
		return x.follower.estimate(source)
	}
	if source == timeline.Wall {
		return float64(x.epoch.Add(x.elapsed() + x.distortion(source)).UnixMilli())
	}
	return timeline.Milliseconds(startUp + x.elapsed() + x.distortion(source))
}

func (x *Execution) distortion(source timeline.Clock) time.Duration {
	if source == timeline.Wall {
		return x.readings.drift + x.plan.Distortion.Shift
	}
	return x.readings.drift + x.plan.Distortion.Shift%time.Minute
}

// hostSkipCounting stands for a counting loop that was skipped. V8 takes about half a nanosecond a turn.
func (x *Execution) hostSkipCounting(turns float64) {
	if nominal := time.Duration(math.Min(turns/2, float64(timeJump))); nominal > time.Millisecond {
		x.Note(fmt.Sprintf("The empty counting loop on %s is taken to last 0.5 ns a turn; its real length depends on the machine.", x.Place()))
		x.Unmeasured()
		x.Spend(nominal, nominal*2/3)
	}
}
