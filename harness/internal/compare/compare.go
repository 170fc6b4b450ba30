// Package compare holds real trials against a prediction, and gives the verdicts.
package compare

import (
	"cmp"
	"context"
	"time"

	"evbench/drivers"
	"evbench/lines"
	"evbench/models"
	"evbench/timeline"
)

// Alpha is the chance, for a whole run, of judging a delay or a frequency wrongly by bad luck.
const Alpha = 0.01

// A Mode is how a trial was run.
type Mode uint8

// The modes. Their counts are never pooled.
const (
	Default Mode = iota
	Stressed
	Steered
)

// A Comparison gathers the trials of one program in one runtime.
type Comparison struct {
	predictor  *models.Predictor
	prediction *models.Prediction
	stall      time.Duration
	// witness holds the marks of the least-stall schedule.
	witness       []timeline.Mark
	usualSchedule *uint64
	stretches     stretches

	orderings
	sites   map[site]*samples
	replays map[replayKey]*replayed

	waits          waitsBySite
	waitsPredicted bool

	// Borrowed says that the model is another runtime's, so that what contradicts it is only a difference.
	Borrowed bool

	trials, stressTrials int
	// Unfollowed counts trials that printed a predicted ordering through callbacks that the model could not follow.
	Unfollowed int
	// Stopped is how the first trial that did not finish ended.
	Stopped drivers.Ending
	// cutShort is the first that a trial gave.
	cutShort string
}

// New starts a comparison. Without any trial, its Result is the prediction alone.
func New(predictor *models.Predictor, prediction *models.Prediction, stall time.Duration) *Comparison {
	c := &Comparison{
		predictor: predictor, prediction: prediction, stall: stall, waits: waitsBySite{},
		orderings: orderings{exact: map[string]*entry{}, countsStderr: prediction.CountsStderr}, sites: map[site]*samples{}, replays: map[replayKey]*replayed{},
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
	c.admit(ctx, trial, mode)
}

// admit returns the trial's ordering, or nil if the judging was interrupted.
func (c *Comparison) admit(ctx context.Context, trial drivers.Trial, mode Mode) *entry {
	real := asFollowable(trial)
	if c.Stopped == drivers.Finished {
		c.Stopped = trial.Ending
	}
	c.cutShort = cmp.Or(c.cutShort, trial.CutShort)
	found, expectations := c.judge(ctx, real, trial.Ending, mode)
	if ctx.Err() != nil {
		return nil // a replay that was cut short says nothing
	}
	errorLines := lines.WithoutFrames(trial.ErrorLines)
	found = c.variant(found, real, errorLines)
	found.note(real, trial.Stderr, errorLines, mode)
	if real.Cut && trial.Exit != 0 {
		// A signal ended the process, or a page threw and went on until it was stopped.
		found.Exit, found.Stderr = trial.Exit, trial.Stderr
	}
	switch mode {
	case Default:
		c.trials++
		found.observed++
		c.measure(trial.Record, expectations)
	case Stressed:
		c.stressTrials++
		found.stressed++
	case Steered:
		found.reached++
	}
	return found
}

func asFollowable(trial drivers.Trial) models.Trial {
	real := models.Trial{Lines: trial.Lines, Exit: trial.Exit, Cut: trial.Ending != drivers.Finished, Record: trial.Record}
	if real.Cut {
		real.Lines, real.Exit = real.Lines[:min(len(real.Lines), models.Horizon)], 0
	}
	real.Lines = lines.WithoutFrames(real.Lines)
	return real
}
