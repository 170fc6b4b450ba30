package models

import (
	"context"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
	"evbench/models/internal/readings"
	"evbench/models/internal/replay"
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
	// Stall is what the trial's own timestamps show.
	Stall time.Duration
	// ReadClock says that the program looked at the time, and so may have acted on a stall.
	ReadClock bool
	// Refuted says that every schedule was tried. Without it, a failure proves nothing.
	Refuted bool
	// printed is the output of the schedule that follows the trial, or else of the first that was tried.
	printed []execution.Line
	// Furthest is the most that any schedule matched.
	Furthest timeline.Progress
	Missing  *results.MissingAPI
	// Err is a fault in the set-up, or in evbench, that only this trial led to.
	Err error
}

// Follow looks for a schedule that prints a trial's lines and calls its callbacks
// in order, with the clock pinned to its timestamps and Math.random to its draws.
func (p *Predictor) Follow(ctx context.Context, trial Trial) Replay {
	return p.followRecord(ctx, trial, p.guideOf(trial))
}

// FollowReadings is Follow without the timestamps. What it finds and Search does not, the program
// does because of the times that it read.
func (p *Predictor) FollowReadings(ctx context.Context, trial Trial) Replay {
	guide := p.guideOf(trial)
	guide.Unpinned = true
	return p.followRecord(ctx, trial, guide)
}

func (p *Predictor) guideOf(trial Trial) execution.Guide {
	return execution.Guide{Lines: trial.Lines, Exit: trial.Exit, Trial: replay.Trial{Record: trial.Record, Cut: trial.Cut}, Varies: p.variation.allows}
}

func (p *Predictor) followRecord(ctx context.Context, trial Trial, guide execution.Guide) Replay {
	replay := p.follow(ctx, guide, 0, new(0))
	if replay.Ordering == nil && len(trial.Readings) > timeline.ReadingsKept {
		guide.TrustLast = true
		if again := p.follow(ctx, guide, 0, new(0)); again.Ordering != nil {
			return again
		}
	}
	replay.Refuted = replay.Refuted && !trial.Truncated && ctx.Err() == nil
	return replay
}

// Search looks for a trial's output as Predict would with no bound on the stall: it takes nothing else
// from the trial but its draws. The program may see its clocks late by up to lateness.
func (p *Predictor) Search(ctx context.Context, trial Trial, lateness time.Duration) Replay {
	guide := p.guideOf(trial)
	guide.Record = timeline.Record{Draws: trial.Draws}
	effort := 0
	replay := p.follow(ctx, guide, 0, &effort)
	if forgiven := p.loop.Realm().Scale.Forgiven; lateness > 0 {
		for _, skew := range append(skewsUpTo(min(lateness, longestSkew)+forgiven), -forgiven) {
			if replay.Refuted {
				replay = p.follow(ctx, guide, skew, &effort)
			}
		}
	}
	replay.Refuted = replay.Refuted && !trial.Truncated && ctx.Err() == nil
	return replay
}

// SearchByTasks is Search for a program that repeats a task until a deadline. Each timer's small lateness
// adds up to fewer tasks, so the skew that gives as many as the replay that followed the trial is found by bisection.
func (p *Predictor) SearchByTasks(ctx context.Context, trial Trial, followed Replay) *Ordering {
	guide := p.guideOf(trial)
	guide.Record = timeline.Record{Draws: trial.Draws}
	effort := 0
	var least *Ordering
	for low, high := time.Duration(0), longestSkew; high-low > time.Millisecond && effort < maxFollowEffort; {
		skew := ((low + high) / 2).Truncate(time.Millisecond)
		switch replay := p.follow(ctx, guide, skew, &effort); {
		case replay.Ordering != nil:
			least, high = replay.Ordering, skew
		case replay.stopsSoonerThan(followed):
			high = skew
		default:
			low = skew
		}
	}
	return least
}

// stopsSoonerThan reports whether a replay's last line came after fewer tasks than the line in its place in another.
func (r Replay) stopsSoonerThan(other Replay) bool {
	last := len(r.printed) - 1
	return last < 0 || last < len(other.printed) && r.printed[last].Progress.Tasks < other.printed[last].Progress.Tasks
}

func (p *Predictor) follow(ctx context.Context, guide execution.Guide, skew time.Duration, effort *int) (replay Replay) {
	plan := execution.Plan{Budget: clock.Unlimited, Horizon: execution.MaxTasks, Guide: &guide, Distortion: readings.Distortion{Skew: skew}}
	if guide.Cut {
		plan.Horizon = Horizon
	}
	for s := range p.schedules(ctx, plan) {
		if replay.printed == nil {
			replay.printed = s.Lines
		}
		if f := s.Followed; f.Lines+f.Marks > replay.Furthest.Lines+replay.Furthest.Marks {
			replay.Furthest = f
		}
		switch {
		case s.Ending == execution.Finished, s.Ending == execution.PastHorizon && guide.Cut:
			if ordering := p.orderingOf(s); ordering.Matches(guide.Lines, guide.Exit, guide.Cut) {
				replay.Ordering, replay.Expectations = &ordering, s.Expectations
				replay.Stall, replay.ReadClock, replay.printed = s.TrialStall, s.ReadClock, s.Lines
				return replay
			}
		case s.Ending != execution.Abandoned:
			replay.Missing, replay.Err = s.Missing, s.Err
			return replay
		}
		*effort += min(s.Effort, maxFollowEffort/4)
		if *effort > maxFollowEffort {
			return replay
		}
	}
	replay.Refuted = true
	return replay
}
