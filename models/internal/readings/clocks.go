// Package readings is time as a program sees it, through Date.now and its like. It finds busy-waits, and hurries them along.
package readings

import (
	"math"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/replay"
	"evbench/timeline"
)

const (
	// spinThreshold readings in a row from one site are suspected of being a busy-wait.
	spinThreshold  = 20
	frozenReadings = 3000
	// loopSpinThreshold turns of the loop in no time are taken for a busy-wait too.
	loopSpinThreshold = 2000
	readingCost       = 50 * time.Nanosecond
	// A TimeJump moves every field of a date.
	TimeJump = 400*24*time.Hour + time.Hour + time.Minute + 7500*time.Millisecond
	// startUp is what performance.now reads as the script starts.
	startUp = 30 * time.Millisecond
)

// Sites says of each place that reads a clock in a tight loop whether that is a busy-wait. It outlasts an execution.
type Sites map[uint64]bool

// Learnt is the panic that asks for an execution to be run anew, since Sites has a new entry.
type Learnt struct{}

// A Setup is what the clocks of one execution rest on.
type Setup struct {
	Clock *clock.Clock
	Scale clock.Scale
	// Epoch is the time of day at which the program starts.
	Epoch      time.Time
	Distortion Distortion
	BusyWaits  Sites
	// Follower is nil unless a trial is being followed.
	Follower *replay.Follower
}

// Clocks are those that the program reads in one execution.
type Clocks struct {
	Setup
	// Used says that the program has looked at the time.
	Used bool
	// Spun says that a busy-wait was hurried along, and LoopSpun that the loop itself was.
	Spun, LoopSpun bool
	// AssumedSpeed says that some work was taken to last at least a certain time.
	AssumedSpeed bool
	// Unrecorded is set once a clock has been read in a way that no probe records.
	Unrecorded bool
	// Fresh counts the readings that did not repeat the one before.
	Fresh int
	// PastFirstTask is for the execution to set.
	PastFirstTask bool

	// anchors tie each clock's latest recorded value to the program's elapsed time.
	anchors [2]anchor
	site    uint64
	repeats int
	spun    time.Duration
	// jumped is set while testing whether a loop ends once enough time has passed.
	jumped bool
	// last is the latest elapsed time read, and lead what has been added to keep that from falling.
	last, lead time.Duration
	// drift has built up over fresh readings.
	drift  time.Duration
	frozen int
	// turns counts those of the loop since turnsAt.
	turns   int
	turnsAt time.Duration
}

type anchor struct {
	value   float64
	elapsed time.Duration
}

// New starts the clocks of an execution.
func New(setup Setup) *Clocks {
	origin := setup.Epoch
	if setup.Follower != nil && !setup.Follower.Origin.IsZero() {
		origin = setup.Follower.Origin
	}
	wall, performance := float64(origin.UnixMicro())/1000, timeline.Milliseconds(startUp)
	return &Clocks{Setup: setup, anchors: [2]anchor{timeline.Wall: {value: wall}, timeline.Performance: {value: performance}}}
}

// EnterCallback ends any run of readings, since a busy-wait lies within one callback.
func (r *Clocks) EnterCallback() { r.repeats = 0 }

// EndedByJump reports whether the execution ended while a loop was being tested, which makes that loop a busy-wait.
func (r *Clocks) EndedByJump() bool {
	if r.jumped {
		r.BusyWaits[r.site] = true
	}
	return r.jumped
}

// Read gives a clock's value in milliseconds. Site stands for the chain of calls,
// and recorded says whether a probe records this way of reading it.
func (r *Clocks) Read(source timeline.Clock, site uint64, recorded bool) float64 {
	r.Used = true
	r.Unrecorded = r.Unrecorded || !recorded
	repeated := site == r.site && r.repeats > 0
	if r.jumped {
		r.jumped, r.BusyWaits[r.site] = false, !repeated
		panic(Learnt{})
	}
	if !repeated {
		r.site, r.repeats, r.spun = site, 0, 0
		r.Fresh++
		if !r.Distortion.SparesWaits || !r.BusyWaits[site] {
			r.drift += r.Distortion.Drift * time.Duration(1+r.Fresh%3)
		}
	}
	if r.Follower != nil && recorded {
		if value, recorded := r.Follower.Reading(source); recorded {
			r.repeats, r.anchors[source] = 1, anchor{value, r.elapsedInTrial()}
			r.Follower.Read(source, value)
			return r.distorted(source, value)
		}
	}
	r.repeats++
	r.passTime(source)
	return r.clockValue(source)
}

// passTime charges a reading. A busy-wait is hurried along, in steps that land on whole milliseconds.
func (r *Clocks) passTime(source timeline.Clock) {
	spins, known := r.BusyWaits[r.site]
	switch {
	case r.repeats <= spinThreshold || known && !spins:
		r.Spend(readingCost, 0)
		return
	case !known:
		r.jumped = true
		r.lead += TimeJump
		return
	}
	r.Spun = true
	if r.Distortion.FreezesWaits && r.repeats <= frozenReadings && r.frozen < 3*frozenReadings {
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
	if r.Distortion.Drift != 0 && r.repeats%2 == 0 {
		return // so that a count of turns moves too
	}
	r.spun += step
	if r.Follower != nil {
		r.Follower.Waited(source, step-slop)
	}
	r.Spend(step, slop)
}

// Turn counts a turn of the loop that did not block although something waits for
// its time. Code may take no time, so a loop that spins until then must be hurried along.
func (r *Clocks) Turn() {
	if now := r.Clock.Time(r.Clock.Now()); now-r.turnsAt > r.Scale.Forgiven {
		r.turns, r.turnsAt = 0, now
	}
	r.turns++
	if r.turns > loopSpinThreshold && r.Follower == nil {
		r.LoopSpun = true
		r.Clock.Spend(time.Millisecond, 0)
		r.turnsAt += time.Millisecond
	}
}

// Spend passes time that may really be up to slop shorter.
func (r *Clocks) Spend(d, slop time.Duration) {
	if r.Follower != nil && r.Follower.IsPinned() {
		// A trial's own timestamps say how long it really took.
		slop = d
	}
	r.AssumedSpeed = true
	r.Clock.Spend(d, slop)
}

// elapsed is the time since the start, as the program sees it.
func (r *Clocks) elapsed() time.Duration {
	now := r.Clock.Time(r.Clock.Now())
	switch r.Distortion.Pace {
	case Typical:
		now = max(now, r.Clock.TypicalNow())
	case Slowest:
		now = max(now, r.Clock.SlowestNow())
	}
	now += r.lead
	if r.PastFirstTask {
		now += r.Distortion.Skew
	}
	if now < r.last {
		r.lead += r.last - now
	}
	r.last = max(r.last, now)
	return r.last
}

func (r *Clocks) clockValue(source timeline.Clock) float64 {
	if r.Follower != nil {
		return r.distorted(source, r.anchors[source].value+timeline.Milliseconds(r.elapsedInTrial()-r.anchors[source].elapsed))
	}
	if source == timeline.Wall {
		return float64(r.Epoch.Add(r.elapsed() + r.distortion(source)).UnixMilli())
	}
	return timeline.Milliseconds(startUp + r.elapsed() + r.distortion(source))
}

func (r *Clocks) distortion(source timeline.Clock) time.Duration {
	if source == timeline.Wall {
		return r.drift + r.Distortion.Shift
	}
	return r.drift + r.Distortion.Shift%time.Minute
}

// elapsedInTrial is never behind the latest mark of the trial being followed.
func (r *Clocks) elapsedInTrial() time.Duration {
	r.last = max(r.last, r.Follower.LastMarkAt())
	return r.elapsed()
}

func (r *Clocks) distorted(source timeline.Clock, value float64) float64 {
	value += timeline.Milliseconds(r.distortion(source))
	if source == timeline.Wall {
		return math.Floor(value)
	}
	return value
}
