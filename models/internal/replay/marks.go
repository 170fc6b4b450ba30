// Package replay holds an execution to a real trial: it must make the trial's marks
// in order, and may read the clock only between their timestamps.
package replay

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/timeline"
)

// A Trial is what a probe recorded of a real run, and how closely to follow it.
type Trial struct {
	timeline.Record
	// Cut says that the run was stopped before it ended.
	Cut bool
	// TrustLast gives the program the last reading between two marks as soon as
	// the first ones are used up. Otherwise a busy-wait runs its nominal course.
	TrustLast bool
	// Unpinned frees the loop's clock from the timestamps. It must still keep up with what the program reads.
	Unpinned bool
}

// A Tolerance is how exactly a runtime's own clock goes with a probe's timestamps.
type Tolerance struct {
	// Lag is how far it can be behind them, Lead how far ahead, and Grain its smallest step.
	Lag, Lead, Grain time.Duration
}

// A Follower holds one execution to one trial.
type Follower struct {
	Trial
	Tolerance
	// Matched counts the marks that the execution has made too.
	Matched int
	// Expectations say when the model had each timed callback ready.
	Expectations []timeline.Expectation

	clock     *clock.Clock
	countWork func() int
	// markOf gives, for each reading of the clock so far, the mark taken at the same time.
	markOf     []int
	unmeasured bool
	work       int
	busy       time.Duration
	released   bool
	// marked is the model's time at the last mark.
	marked clock.Instant
	// next is where nextMark last stopped.
	next int
	// unread holds the recorded readings of each clock that have not been passed.
	unread [2][]timeline.Reading
	taken  [2]tally
}

// A tally follows the readings of one clock since a mark.
type tally struct {
	marks, count int
	// The program has come to reached, of the recorded values from first to last.
	first, reached, last float64
}

// Follow starts to follow a trial. Work gives the count of the engine's work so far.
func Follow(trial Trial, c *clock.Clock, tolerance Tolerance, work func() int) *Follower {
	f := &Follower{Trial: trial, Tolerance: tolerance, clock: c, countWork: work, released: len(trial.Marks) == 0}
	for _, reading := range trial.Readings {
		f.unread[reading.Clock] = append(f.unread[reading.Clock], reading)
	}
	if !f.released {
		f.pin()
	}
	return f
}

// Unmeasured says that work is being done whose length no probe can see.
func (f *Follower) Unmeasured() { f.unmeasured = true }

// Exit says that a probe may not see what happens from here on. It reports whether the trial ran no further callback.
func (f *Follower) Exit() bool {
	if f.released {
		return true
	}
	f.release()
	return !slices.ContainsFunc(f.Marks[f.Matched:], func(m timeline.Mark) bool { return m.Op == timeline.Enter })
}

// Done reports whether the trial has no mark left that must be matched.
func (f *Follower) Done() bool { return f.released || f.nextMark() == len(f.Marks) }

// Draw gives the trial's next result of Math.random, if it had one.
func (f *Follower) Draw() (float64, bool) {
	if len(f.Draws) == 0 {
		return 0, false
	}
	draw := f.Draws[0]
	f.Draws = f.Draws[1:]
	return draw, true
}

func (f *Follower) release() {
	f.released = true
	if f.IsPinned() {
		f.clock.Pin(0, clock.Unlimited)
	}
}

// Match reports whether the trial made this mark next. Due, if set, is when the callback became ready.
func (f *Follower) Match(op timeline.Op, id timeline.Callback, due *clock.Instant) bool {
	if f.released || !slices.Contains(f.Watched, id.Kind) {
		return true
	}
	next := f.nextMark()
	if next == len(f.Marks) && (f.Truncated || f.Cut) {
		f.release()
		return true
	}
	if next == len(f.Marks) || f.Marks[next].Op != op || f.Marks[next].Callback != id {
		return false
	}
	for len(f.markOf) < f.clock.Readings() {
		f.markOf = append(f.markOf, next)
	}
	if op == timeline.Enter && due != nil {
		from, after := f.markOf[due.Reading()], due.Offset()
		f.Expectations = append(f.Expectations, timeline.Expectation{
			Mark: next, From: from, After: after, Busy: f.clock.Busy() - f.busy, Unmeasured: f.unmeasured || f.countWork() > f.work,
		})
	}
	f.advance(next)
	return true
}

// RulesOut reports whether the trial being followed shows that a callback is not the next to run.
// It spares a long replay from finding that out by trying.
func (f *Follower) RulesOut(id timeline.Callback) bool {
	if f.released || !slices.Contains(f.Watched, id.Kind) {
		return false
	}
	next := f.nextMark()
	return next < len(f.Marks) && f.Marks[next].Callback != id
}

// Armed ties the reading just taken to the Arm just matched.
func (f *Follower) Armed(id timeline.Callback) {
	if !f.released && slices.Contains(f.Watched, id.Kind) {
		f.markOf = append(f.markOf, f.Matched-1)
	}
}

// Printed passes a Print if that comes next. Prints only sharpen the timing, so none is insisted on.
func (f *Follower) Printed() {
	if next := f.Matched; !f.released && next < len(f.Marks) && f.Marks[next].Op == timeline.Print {
		f.advance(next)
	}
}

func (f *Follower) advance(matched int) {
	f.Matched, f.marked = matched+1, f.clock.Now()
	f.unmeasured, f.work, f.busy = false, f.countWork(), f.clock.Busy()
	f.pin()
}

// nextMark finds the next mark that is no Print. It resumes, so a long run of prints is passed once.
func (f *Follower) nextMark() int {
	f.next = max(f.next, f.Matched)
	for f.next < len(f.Marks) && f.Marks[f.next].Op == timeline.Print {
		f.next++
	}
	return f.next
}

// LastMarkAt is the timestamp of the mark that was matched last.
func (f *Follower) LastMarkAt() time.Duration {
	if f.Matched == 0 {
		return 0
	}
	return f.Marks[f.Matched-1].At
}

// IsPinned reports whether the trial's timestamps say how long things took.
func (f *Follower) IsPinned() bool { return len(f.Marks) > 0 && !f.Unpinned }

func (f *Follower) pin() {
	if !f.IsPinned() {
		return
	}
	latest := clock.Unlimited
	if next := f.nextMark(); next < len(f.Marks) {
		latest = f.Marks[next].At + f.Lead
	}
	f.clock.Pin(f.earliest()-f.Lag, latest)
}
