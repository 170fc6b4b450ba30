// Package compare holds real trials against a prediction, and gives the verdicts.
package compare

import (
	"context"
	"fmt"
	"time"

	"evbench/drivers"
	"evbench/internal/lines"
	"evbench/internal/timeline"
	"evbench/models"
	"evbench/models/execution"
)

// Alpha is the chance, for a whole run, of judging a delay wrongly by bad luck.
const Alpha = 0.01

// replayAttempts is how many trials of one callback sequence are replayed before giving up on its delays.
const replayAttempts = 3

// A Mode is how a trial was run.
type Mode uint8

// The modes. Their counts are never pooled.
const (
	Default Mode = iota
	Stressed
)

// A Comparison gathers the trials of one program in one runtime.
type Comparison struct {
	predictor  *models.Predictor
	prediction *models.Prediction
	stall      time.Duration
	// witness holds the marks of the least-stall schedule.
	witness       []timeline.Mark
	usualSchedule *uint64

	orderings
	sites   map[site]*samples
	replays map[replayKey]*replayed

	trials, stressTrials int
	// Unfollowed counts trials that printed a predicted ordering through callbacks that the model could not follow.
	Unfollowed int
	// Stopped is how the first trial that did not finish ended.
	Stopped drivers.Ending
}

type replayKey struct {
	ordering *entry
	sequence uint64
}

type replayed struct {
	attempts     int
	followed     bool
	expectations []execution.Expectation
}

// New starts a comparison. Without any trial, its Result is the prediction alone.
func New(predictor *models.Predictor, prediction *models.Prediction, stall time.Duration) *Comparison {
	c := &Comparison{
		predictor: predictor, prediction: prediction, stall: stall,
		orderings: orderings{exact: map[string]*entry{}}, sites: map[site]*samples{}, replays: map[replayKey]*replayed{},
	}
	for _, ordering := range prediction.Orderings {
		c.add(&entry{Ordering: ordering, standing: predicted})
	}
	if len(c.entries) > 0 && !prediction.Stuck {
		c.entries[0].trace, c.witness = predictor.Witness(&c.entries[0].Ordering)
	}
	return c
}

// Add judges one trial.
func (c *Comparison) Add(ctx context.Context, trial drivers.Trial, mode Mode) {
	real := asFollowable(trial)
	if c.Stopped == drivers.Finished {
		c.Stopped = trial.Ending
	}
	found, expectations := c.judge(ctx, real, trial.Ending, mode)
	if ctx.Err() != nil {
		return // a replay that was cut short says nothing
	}
	found.note(real, trial.Stderr)
	if mode == Stressed {
		c.stressTrials++
		found.stressed++
		return
	}
	c.trials++
	found.observed++
	c.measure(trial.Record, expectations)
}

func asFollowable(trial drivers.Trial) models.Trial {
	real := models.Trial{Lines: trial.Lines, Exit: trial.Exit, Cut: trial.Ending != drivers.Finished, Record: trial.Record}
	if real.Cut {
		real.Lines, real.Exit = real.Lines[:min(len(real.Lines), models.Horizon)], 0
	}
	real.Lines = lines.WithoutFrames(real.Lines)
	return real
}

func (c *Comparison) judge(ctx context.Context, real models.Trial, ending drivers.Ending, mode Mode) (*entry, []execution.Expectation) {
	known := c.find(real)
	switch {
	case c.prediction.Missing != nil, c.prediction.Stuck, ending == drivers.Crashed, real.Cut && !c.prediction.Endless:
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

// expect replays one trial of each callback sequence, for the times at which the model has its timers ready.
func (c *Comparison) expect(ctx context.Context, real models.Trial, known *entry) []execution.Expectation {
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
		if r.followed, r.expectations = replay.Ordering != nil, replay.Expectations; replay.Refuted {
			c.Unfollowed++
		}
	}
	return r.expectations
}

// explain replays a trial that the predicted set does not vouch for.
func (c *Comparison) explain(ctx context.Context, real models.Trial, known *entry, mode Mode) (*entry, []execution.Expectation) {
	replay := c.predictor.Follow(ctx, real)
	if replay.Ordering == nil {
		return c.reject(real, known, replay), nil
	}
	if len(real.Marks) == 0 && !real.Cut && mode == Default && replay.Ordering.Stall > c.stall {
		if known == nil {
			known = c.add(&entry{Ordering: *replay.Ordering, standing: unjudged, unwitnessed: true})
		}
		return known, nil
	}
	if known == nil && replay.Ordering.Stall > c.stall && len(real.Marks) > 0 {
		// The trial's silent callbacks may have needed more stall than its lines do.
		unpinned := models.Trial{Lines: real.Lines, Exit: real.Exit, Cut: real.Cut, Record: timeline.Record{Draws: real.Draws}}
		if least := c.predictor.Follow(ctx, unpinned).Ordering; least != nil && least.Stall < replay.Ordering.Stall {
			replay.Ordering = least
		}
	}
	if c.prediction.Complete() && replay.Ordering.Stall <= c.stall {
		replay.Ordering.Stall = max(replay.Ordering.Stall, replay.Stall)
	}
	standing := explained
	if !c.prediction.Complete() && replay.Ordering.Stall <= c.stall {
		standing = predicted // a search that went on would have listed it
	}
	if known == nil {
		return c.add(&entry{Ordering: *replay.Ordering, standing: standing}), replay.Expectations
	}
	if known.standing == unjudged || known.standing == explained && replay.Ordering.Stall < known.Stall {
		known.Stall, known.standing = replay.Ordering.Stall, standing
	}
	return known, replay.Expectations
}

func (c *Comparison) reject(real models.Trial, known *entry, replay models.Replay) *entry {
	standing, reason := refuted, describeParting(real, replay.Furthest)
	switch {
	case replay.Missing != nil:
		standing, reason = unjudged, fmt.Sprintf("a trial led the program to %s on line %d, which the model lacks", replay.Missing.API, replay.Missing.Line)
	case c.prediction.SpeedBound:
		standing, reason = unjudged, c.prediction.Bound
	case !replay.Refuted:
		standing, reason = unjudged, "the search for a schedule that follows one of the trials stopped at its limit"
	case c.prediction.Effects.LeavesFiles && c.trials > 0:
		standing, reason = unjudged, "the program leaves files changed, so later trials start from another disk than the model's; make it clean up"
	}
	if known == nil {
		known = c.fold(real, standing)
	}
	// One sample that the model cannot follow is enough, whatever became of the others.
	if known.standing != refuted && (standing == refuted || known.standing == unjudged) || known.reason == "" && standing == known.standing {
		known.standing, known.reason = standing, reason
	}
	return known
}

func describeParting(real models.Trial, furthest execution.Progress) string {
	switch printed := real.Lines[:furthest.Lines]; {
	case len(printed) == len(real.Lines):
		return fmt.Sprintf("no schedule ends as a trial did, after its %d lines and with exit code %d", len(printed), real.Exit)
	case len(printed) == 0:
		return fmt.Sprintf("no schedule that fits a trial's timestamps starts by printing %.80q", real.Lines[0])
	default:
		return fmt.Sprintf("no schedule that fits a trial's timestamps prints %.80q after %.80q", real.Lines[len(printed)], printed[len(printed)-1])
	}
}
