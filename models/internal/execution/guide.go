package execution

import (
	"evbench/lines"
	"evbench/models/internal/replay"
	"evbench/timeline"
)

// A Guide is a real trial. An execution that follows it prints its lines and makes its marks.
type Guide struct {
	replay.Trial
	Lines []string
	Exit  int
	// Varies reports whether a real line could be the model's with other clock readings.
	Varies func(line Line, real string) bool
}

// Unmeasured says that work is being done whose length no probe can see.
func (x *Execution) Unmeasured() {
	if x.follower != nil {
		x.follower.Unmeasured()
	}
}

// Exiting says that a probe may not see what happens from here on.
func (x *Execution) Exiting() {
	if x.follower != nil && !x.follower.Exit() {
		x.Abandon()
	}
}

// RulesOut reports whether a trial is being followed, and shows that a callback is not the next to run.
func (x *Execution) RulesOut(callback *Callback) bool {
	return x.follower != nil && x.follower.RulesOut(callback.id)
}

func (x *Execution) follow(op timeline.Op, callback *Callback) {
	if x.follower != nil && !x.follower.Match(op, callback.id, callback.Due) {
		x.Abandon()
	}
}

// accepts reports whether the trial printed this line next.
func (x *Execution) accepts(line Line) bool {
	guide := x.plan.Guide
	if x.plan.Distortion.FixesSchedule() && len(x.outcome.Lines) <= len(guide.Lines) {
		return true
	}
	if x.outcome.Followed.Lines == len(guide.Lines) || x.plan.Distortion.FixesSchedule() {
		if guide.Cut {
			panic(PastHorizon)
		}
		return false
	}
	real := guide.Lines[x.outcome.Followed.Lines]
	_, same := lines.Match(line.Text, line.Loose, real)
	if !same && line.Inexact {
		_, same = lines.MatchRounded(line.Text, line.Loose, real)
	}
	if same || (x.readings.Used || x.outcome.ReadStack) && guide.Varies(line, real) {
		x.outcome.Followed.Lines++
		return true
	}
	return false
}

// concludeGuided abandons an execution that ended short of the trial.
func (x *Execution) concludeGuided(ending Ending) Ending {
	guide := x.plan.Guide
	x.outcome.Followed.Marks, x.outcome.Expectations = x.follower.Matched, x.follower.Expectations
	complete := x.outcome.Followed.Lines == len(guide.Lines) && x.outcome.Exit == guide.Exit && x.follower.Done()
	if ending == Finished && (!complete || guide.Cut || !x.Clock.Feasible()) {
		return Abandoned
	}
	if ending != Abandoned && x.follower.IsPinned() {
		x.outcome.TrialStall = x.Clock.Unpin()
	}
	return ending
}
