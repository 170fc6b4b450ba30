package execution

import (
	"slices"
	"time"

	"evbench/internal/lines"
	"evbench/models/internal/clock"
	"evbench/timeline"
)

// A Guide is a real trial. An execution that follows it prints its lines, makes
// its marks in order, and reads the clock only between their timestamps.
type Guide struct {
	Lines []string
	Exit  int
	// Cut says that the trial was stopped, so it is enough to print all its lines.
	Cut bool
	timeline.Record
	// Varies reports whether a real line could be the model's with other clock readings.
	Varies func(line Line, real string) bool
	// TrustLast gives the program the last reading between two marks as soon as
	// the first ones are used up. Otherwise a busy-wait runs its nominal course.
	TrustLast bool
	// Unpinned frees the loop's clock from the timestamps. It must still keep up with what the program reads.
	Unpinned bool
}

type follower struct {
	*Guide
	reached *timeline.Progress
	x       *Execution
	draws   []float64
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
	// anchors tie each clock's latest recorded value to the program's elapsed time.
	anchors [2]anchor
	taken   [2]tally
}

// A tally follows the readings of one clock since a mark.
type tally struct {
	marks, count int
	// The program has come to reached, of the recorded values from first to last.
	first, reached, last float64
}

type anchor struct {
	value   float64
	elapsed time.Duration
}

func newFollower(x *Execution, guide *Guide) *follower {
	f := &follower{Guide: guide, reached: &x.outcome.Followed, x: x, draws: guide.Draws, released: len(guide.Marks) == 0}
	for _, reading := range guide.Readings {
		f.unread[reading.Clock] = append(f.unread[reading.Clock], reading)
	}
	origin := guide.Origin
	if origin.IsZero() {
		origin = x.epoch
	}
	f.anchors = [2]anchor{timeline.Wall: {value: float64(origin.UnixMicro()) / 1000}, timeline.Performance: {value: timeline.Milliseconds(startUp)}}
	if !f.released {
		f.pin()
	}
	return f
}

// Unmeasured says that work is being done whose length no probe can see.
func (x *Execution) Unmeasured() {
	if x.follower != nil {
		x.follower.unmeasured = true
	}
}

// Exiting says that a probe may not see what happens from here on.
func (x *Execution) Exiting() {
	if f := x.follower; f != nil && !f.released {
		if slices.ContainsFunc(f.Marks[f.reached.Marks:], func(m timeline.Mark) bool { return m.Op == timeline.Enter }) {
			x.Abandon()
		}
		f.release()
	}
}

func (f *follower) release() {
	f.released = true
	if f.isPinned() {
		f.x.Clock.Pin(0, clock.Unlimited)
	}
}

func (x *Execution) follow(op timeline.Op, callback *Callback) {
	f := x.follower
	if f == nil || f.released || callback.id.Kind == "" || !slices.Contains(f.Watched, callback.id.Kind) {
		return
	}
	next := f.nextMark()
	if next == len(f.Marks) && (f.Truncated || f.Cut) {
		f.release()
		return
	}
	if next == len(f.Marks) || f.Marks[next].Op != op || f.Marks[next].Callback != callback.id {
		x.Abandon()
	}
	for len(f.markOf) < x.Clock.Readings() {
		f.markOf = append(f.markOf, next)
	}
	if op == timeline.Enter && callback.Due != nil {
		from, after := f.markOf[callback.Due.Reading()], callback.Due.Offset()
		x.outcome.Expectations = append(x.outcome.Expectations, timeline.Expectation{
			Mark: next, From: from, After: after, Busy: x.Clock.Busy() - f.busy, Unmeasured: f.unmeasured || x.VM.Work() > f.work,
		})
	}
	f.advance(next)
}

// RulesOut reports whether the trial being followed shows that a callback is not the next to run.
// It spares a long replay from finding that out by trying.
func (x *Execution) RulesOut(callback *Callback) bool {
	f := x.follower
	if f == nil || f.released || !slices.Contains(f.Watched, callback.id.Kind) {
		return false
	}
	next := f.nextMark()
	return next < len(f.Marks) && f.Marks[next].Callback != callback.id
}

// armedAt ties the reading just taken to the Arm just matched.
func (f *follower) armedAt(callback *Callback) {
	if !f.released && slices.Contains(f.Watched, callback.id.Kind) {
		f.markOf = append(f.markOf, f.reached.Marks-1)
	}
}

// printed passes a Print if that comes next. Prints only sharpen the timing, so none is insisted on.
func (f *follower) printed() {
	if next := f.reached.Marks; !f.released && next < len(f.Marks) && f.Marks[next].Op == timeline.Print {
		f.advance(next)
	}
}

func (f *follower) advance(matched int) {
	f.reached.Marks, f.marked = matched+1, f.x.Clock.Now()
	f.unmeasured, f.work, f.busy = false, f.x.VM.Work(), f.x.Clock.Busy()
	f.pin()
}

// nextMark finds the next mark that is no Print. It resumes, so a long run of prints is passed once.
func (f *follower) nextMark() int {
	f.next = max(f.next, f.reached.Marks)
	for f.next < len(f.Marks) && f.Marks[f.next].Op == timeline.Print {
		f.next++
	}
	return f.next
}

func (f *follower) lastMarkAt() time.Duration {
	if f.reached.Marks == 0 {
		return 0
	}
	return f.Marks[f.reached.Marks-1].At
}

// isPinned reports whether the trial's timestamps say how long things took.
func (f *follower) isPinned() bool { return len(f.Marks) > 0 && !f.Unpinned }

func (f *follower) pin() {
	if !f.isPinned() {
		return
	}
	latest := clock.Unlimited
	if next := f.nextMark(); next < len(f.Marks) {
		latest = f.Marks[next].At + f.x.Lead
	}
	f.x.Clock.Pin(f.earliest()-f.x.Lag, latest)
}

// accepts reports whether the trial printed this line next.
func (f *follower) accepts(line Line) bool {
	if f.x.plan.Distortion.fixesSchedule() && len(f.x.outcome.Lines) <= len(f.Lines) {
		return true
	}
	if f.reached.Lines == len(f.Lines) || f.x.plan.Distortion.fixesSchedule() {
		if f.Cut {
			panic(PastHorizon)
		}
		return false
	}
	real := f.Lines[f.reached.Lines]
	_, same := lines.Match(line.Text, line.Loose, real)
	if !same && line.Inexact {
		_, same = lines.MatchRounded(line.Text, line.Loose, real)
	}
	if same || (f.x.outcome.ReadClock || f.x.outcome.ReadStack) && f.Varies(line, real) {
		f.reached.Lines++
		return true
	}
	return false
}

// conclude abandons an execution that ended short of the trial.
func (f *follower) conclude(ending Ending) Ending {
	complete := f.reached.Lines == len(f.Lines) && f.x.outcome.Exit == f.Exit && (f.released || f.nextMark() == len(f.Marks))
	if ending == Finished && (!complete || f.Cut || !f.x.Clock.Feasible()) {
		return Abandoned
	}
	if ending != Abandoned && f.isPinned() {
		f.x.outcome.TrialStall = f.x.Clock.Unpin()
	}
	return ending
}
