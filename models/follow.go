package models

import (
	"context"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
	"evbench/results"
	"evbench/timeline"
)

// maxFollowEffort takes about two seconds.
const maxFollowEffort = 2_000_000

// A Trial is a real run for the model to follow.
type Trial struct {
	// Lines has no stack frames.
	Lines []string
	Exit  int
	// Cut says that the run was stopped before it ended.
	Cut bool
	timeline.Record
}

// A Replay is the model's attempt to do as a trial did.
type Replay struct {
	// Ordering is nil when no schedule follows the trial.
	Ordering *Ordering
	// Expectations say when the model has each timed callback ready.
	Expectations []timeline.Expectation
	// Stall is what the trial's own timestamps show, if the program read a clock: it may then have acted on any of it.
	Stall time.Duration
	// Refuted says that every schedule was tried. Without it, a failure proves nothing.
	Refuted bool
	// Furthest is the most that any schedule matched.
	Furthest timeline.Progress
	Missing  *results.MissingAPI
}

// Follow looks for a schedule that prints a trial's lines and calls its callbacks
// in order, with the clock pinned to its timestamps and Math.random to its draws.
func (p *Predictor) Follow(ctx context.Context, trial Trial) Replay {
	guide := execution.Guide{Lines: trial.Lines, Exit: trial.Exit, Cut: trial.Cut, Record: trial.Record, Varies: p.variation.allows}
	replay := p.follow(ctx, guide)
	if replay.Ordering == nil && len(trial.Readings) > timeline.ReadingsKept {
		guide.TrustLast = true
		if again := p.follow(ctx, guide); again.Ordering != nil {
			return again
		}
	}
	replay.Refuted = replay.Refuted && !trial.Truncated && ctx.Err() == nil
	return replay
}

func (p *Predictor) follow(ctx context.Context, guide execution.Guide) (replay Replay) {
	plan := execution.Plan{Budget: clock.Unlimited, Horizon: execution.MaxTasks, Guide: &guide}
	if guide.Cut {
		plan.Horizon = Horizon
	}
	effort := 0
	for s := range p.schedules(ctx, plan) {
		if f := s.Followed; f.Lines+f.Marks > replay.Furthest.Lines+replay.Furthest.Marks {
			replay.Furthest = f
		}
		switch {
		case s.Ending == execution.Finished, s.Ending == execution.PastHorizon && guide.Cut:
			if ordering := p.orderingOf(s); ordering.Matches(guide.Lines, guide.Exit, guide.Cut) {
				replay.Ordering, replay.Expectations = &ordering, s.Expectations
				if s.ReadClock {
					replay.Stall = s.TrialStall
				}
				return replay
			}
		case s.Ending != execution.Abandoned:
			replay.Missing = s.Missing
			return replay
		}
		if effort += min(s.Effort, maxFollowEffort/4); effort > maxFollowEffort {
			return replay
		}
	}
	replay.Refuted = true
	return replay
}
