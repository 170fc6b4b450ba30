package compare

import (
	"context"
	"fmt"
	"slices"

	"evbench/drivers"
	"evbench/models"
	"evbench/timeline"
)

// replayAttempts is how many trials of one callback sequence are replayed before giving up on its delays.
const replayAttempts = 3

type replayKey struct {
	ordering *entry
	sequence uint64
}

type replayed struct {
	attempts     int
	followed     bool
	expectations []timeline.Expectation
}

// judge finds or adds a trial's ordering, and gives the times at which the model has its timers ready.
func (c *Comparison) judge(ctx context.Context, real models.Trial, ending drivers.Ending, mode Mode) (*entry, []timeline.Expectation) {
	known := c.find(real)
	mute := len(real.Lines) == 0 && (known == nil || known.standing != predicted)
	switch {
	case c.prediction.Missing != nil, c.prediction.Stuck, ending == drivers.Crashed, real.Cut && (!c.prediction.Endless || mute):
		if known != nil {
			return known, nil
		}
		return c.fold(real, unjudged), nil
	case known == nil || known.standing != predicted || c.prediction.Sampled:
		return c.explain(ctx, real, known, mode)
	case mode == Default:
		return known, c.expect(ctx, real, known)
	}
	return known, nil
}

// expect replays one trial of each callback sequence.
func (c *Comparison) expect(ctx context.Context, real models.Trial, known *entry) []timeline.Expectation {
	if len(real.Marks) == 0 {
		return nil
	}
	key := replayKey{known, sequence(real.Marks, func(timeline.Mark) bool { return true })}
	if c.replays[key] == nil {
		c.replays[key] = &replayed{}
	}
	r := c.replays[key]
	if !r.followed && r.attempts < replayAttempts {
		r.attempts++
		replay := c.predictor.Follow(ctx, real)
		r.followed, r.expectations = replay.Ordering != nil, replay.Expectations
		if replay.Refuted {
			c.Unfollowed++
		}
	}
	return r.expectations
}

// reject files a trial that the model could not follow.
func (c *Comparison) reject(real models.Trial, known *entry, replay models.Replay) *entry {
	standing, reason := unjudged, c.excuse(real, replay)
	if reason == "" {
		standing, reason = refuted, describeParting(real, replay.Furthest)
	}
	if known == nil {
		known = c.fold(real, standing)
	}
	// One sample that the model cannot follow is enough, whatever became of the others.
	if standing == refuted && known.standing != refuted || standing == known.standing && known.reason == "" {
		known.standing, known.reason = standing, reason
	}
	return known
}

// excuse says why a failed replay proves nothing, or is empty.
func (c *Comparison) excuse(real models.Trial, replay models.Replay) string {
	switch {
	case replay.Err != nil:
		return replay.Err.Error()
	case replay.Missing != nil:
		return fmt.Sprintf("a trial led the program to %s on %s, which the model lacks", replay.Missing.API, replay.Missing.Place)
	case c.prediction.SpeedBound:
		return c.prediction.Bound
	case c.predictor.Doubt() != "" && c.partsOnUnknownLine(real, replay):
		return c.predictor.Doubt()
	case !replay.Refuted:
		return "the search for a schedule that follows one of the trials stopped at its limit"
	case c.prediction.Effects.LeavesFiles && c.trials > 0:
		return "the program leaves files changed, so later trials start from another disk than the model's; make it clean up"
	}
	return ""
}

func describeParting(real models.Trial, furthest timeline.Progress) string {
	switch printed := real.Lines[:furthest.Lines]; {
	case len(printed) == len(real.Lines):
		return fmt.Sprintf("no schedule ends as a trial did, after its %d lines and with exit code %d", len(printed), real.Exit)
	case len(printed) == 0:
		return fmt.Sprintf("no schedule that fits a trial's timestamps starts by printing %.80q", real.Lines[0])
	default:
		return fmt.Sprintf("no schedule that fits a trial's timestamps prints %.80q after %.80q", real.Lines[len(printed)], printed[len(printed)-1])
	}
}

// partsOnUnknownLine reports whether a trial leaves the model at a line that no predicted ordering holds.
// A wrong loop puts known lines in another order, so doubt about the program's text does not excuse it.
func (c *Comparison) partsOnUnknownLine(real models.Trial, replay models.Replay) bool {
	if replay.Furthest.Lines == len(real.Lines) {
		return true
	}
	return !slices.ContainsFunc(c.prediction.Orderings, func(o models.Ordering) bool {
		for i := range o.Lines {
			if _, same := o.Output().Match(i, real.Lines[replay.Furthest.Lines]); same {
				return true
			}
		}
		return false
	})
}
