package readings

import "time"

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

// FixesSchedule reports whether the path is to be repeated even if it is no longer feasible.
func (d Distortion) FixesSchedule() bool { return d.Shift != 0 || d.Drift != 0 || d.OtherFrames }
