// Package harness joins the steps: programs, then predictions and trials, then their comparison.
package harness

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"evbench/harness/internal/compare"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
)

// Defaults.
const (
	DefaultStall = 10 * time.Millisecond
	// DefaultClaimStall is the most stall that a counter-example may need.
	DefaultClaimStall = 2 * time.Millisecond
	DefaultTrials     = 50
	DefaultTimeout    = 10 * time.Second
)

// Options are what predicting and running share.
type Options struct {
	// Models holds model names; with none, each program gets those that suit it.
	Models []string
	// Stall bounds the predicted set, and ClaimStall the orderings that can break a claim.
	Stall, ClaimStall time.Duration
	Deterministic     bool
	// countsStderr is set by the other claims that look at stderr.
	countsStderr bool
	// NodeFlags and Args go before and after the file name.
	NodeFlags, Args []string
	// Traced picks, by number, the orderings that keep the model's trace. If it is nil, none does.
	Traced func(number int, seen bool) bool
}

// DefaultOptions are those of the command line.
func DefaultOptions() Options { return Options{Stall: DefaultStall, ClaimStall: DefaultClaimStall} }

// A job is one program under one model.
type job struct {
	programs.Input
	model modelSource
	// borrowed is that of its Target.
	borrowed bool
	// order is the input's place on the command line.
	order int

	predictor  *models.Predictor
	prediction *models.Prediction
	comparison *compare.Comparison
	claims     compare.Claims
	noise      compare.Noise
	// footprint is shared with the program's jobs in other runtimes.
	footprint *footprint
	// serial is set once its trials run one at a time, and withheld if it got none.
	serial, withheld bool
	notes            []string
	races            []results.CallbackRace
	leftOut          []results.Omission
	// finished is set once all its trials have been made.
	finished bool
}

// prepare checks what can be checked of each program before any model sees it.
func prepare(inputs []programs.Input, options Options) {
	for i := range inputs {
		if input := &inputs[i]; input.Err == nil {
			input.Program.Flags, input.Program.Args = options.NodeFlags, options.Args
			input.Err = models.Classify(input.Program)
			if input.Err == nil {
				input.Err = input.Program.CheckStandsAlone()
			}
		}
	}
}

// predict leaves the predictor open, unless it fails.
func (j *job) predict(ctx context.Context, options Options) {
	if j.Err != nil || ctx.Err() != nil {
		return
	}
	j.predictor, j.Err = models.Open(j.model(), j.Program)
	if j.Err != nil {
		return
	}
	if options.Deterministic || options.countsStderr {
		j.predictor.CountStderr()
	}
	prediction, err := j.predictor.Predict(ctx, options.Stall)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		j.Err = err
	default:
		j.prediction, j.comparison = prediction, compare.New(j.predictor, prediction, options.Stall)
		j.comparison.Borrowed = j.borrowed
		j.claims = compare.Claims{Deterministic: options.Deterministic, Breaking: options.ClaimStall, Searched: options.Stall}
		j.claims.Widen(ctx, j.comparison, j.Program)
	}
}

func (j *job) close(ctx context.Context, options Options) {
	if j.comparison != nil {
		j.trace(ctx, options.Traced)
		j.comparison.Release()
	}
	if j.predictor != nil {
		j.predictor.Close()
		j.predictor = nil
	}
}

func (j *job) result(test compare.Test) results.Result {
	if j.Err != nil {
		return results.Result{Program: j.Name, Error: j.Err.Error()}
	}
	result := j.comparison.Result(test)
	result.Notes = append(result.Notes, j.notes...)
	result.Program, result.Model, result.Source = j.Name, j.model().String(), j.Program.Text()
	result.Sources = sourcesOf(j.Program, result.Orderings)
	result.Races = j.races
	result.ModelRelease = j.model().Release()
	j.claims.Check(&result, j.Program)
	return result
}

// eachOnAllCores does work that needs only the processor.
func eachOnAllCores(jobs []*job, work func(*job)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		group.Go(func() error {
			work(j)
			return nil
		})
	}
	_ = group.Wait() // no work returns an error
}

const interrupted = "interrupted before every program was finished"
