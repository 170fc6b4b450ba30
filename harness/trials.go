package harness

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/harness/internal/compare"
	"evbench/results"
)

const (
	// batchSize programs are predicted together and then tried, so that the model's work does not disturb the trials.
	batchSize = 32
	// overlap is how many programs a driver is given at once, to fill the time that trials spend waiting.
	overlap = 4
	// stressFactor stress trials are made for each default one.
	stressFactor = 20
	// steerLimit is the most orderings of one program that are steered towards.
	steerLimit = 100
)

// A runner is one runtime at work.
type runner struct {
	assignment
	options RunOptions
	driver  drivers.Driver
	control *control
	// disk is held alone by a program that may write files or take a port.
	disk sync.RWMutex
}

func runAssignment(ctx context.Context, a assignment, options RunOptions) (err error) {
	if len(a.jobs) == 0 || ctx.Err() != nil {
		return nil
	}
	s := &runner{assignment: a, options: options}
	s.driver, err = a.Open(ctx, options.NodeFlags)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.driver.Close()) }()
	s.control = startControl()
	defer s.control.stop()
	for batch := range slices.Chunk(a.jobs, batchSize) {
		eachOnAllCores(batch, func(j *job) { j.predict(ctx, options.Options) })
		s.tryAll(ctx, batch)
		// Stress and steering load the machine or need it quiet, so they come after the default trials.
		if options.Stress {
			s.each(ctx, batch, 1, s.stress)
		}
		if options.Confirm {
			s.each(ctx, batch, 1, s.confirm)
		}
		eachOnAllCores(batch, func(j *job) { j.close(ctx, options.Options) })
	}
	return nil
}

func (s *runner) tryAll(ctx context.Context, jobs []*job) {
	if s.options.Load == results.CPULoad {
		defer loadCores()()
	}
	s.each(ctx, jobs, overlap, s.try)
}

// each takes every job that is still sound one step further.
func (s *runner) each(ctx context.Context, jobs []*job, limit int, step func(context.Context, *job) error) {
	var group errgroup.Group
	if s.options.Jobs > 0 {
		limit = 1 // so that --jobs caps the whole run
	}
	group.SetLimit(limit)
	for _, j := range jobs {
		group.Go(func() error {
			if j.Err == nil && j.comparison != nil && !j.withheld && ctx.Err() == nil {
				if err := step(ctx, j); err != nil && ctx.Err() == nil {
					j.Err = fmt.Errorf("%s in %s: %w", j.Name, s.Kind, err)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // errors stay with their jobs
}

func (s *runner) try(ctx context.Context, j *job) error {
	if s.isSpent(j) {
		j.withheld = true
		j.forgo("was not run in " + string(s.Kind) + " " + s.Version)
		s.options.Progress.Advance(s.options.Trials)
		return nil
	}
	left, noiseSince := s.options.Trials, s.control.watch()
	_, err := s.isolate(ctx, j, left, func(running context.Context, job drivers.Job, made func(drivers.Trial)) error {
		return s.driver.Run(running, job, func(trial drivers.Trial) {
			j.comparison.Add(ctx, trial, compare.Default)
			made(trial)
			left--
			s.options.Progress.Advance(1)
		})
	})
	s.options.Progress.Advance(left)
	j.noise, j.finished = noiseSince(), err == nil && ctx.Err() == nil
	return err
}

func (s *runner) stress(ctx context.Context, j *job) error {
	if j.comparison.Stopped != drivers.Finished {
		return nil
	}
	trials := stressFactor * s.options.Trials
	whole, err := s.isolate(ctx, j, trials, func(running context.Context, job drivers.Job, made func(drivers.Trial)) error {
		// A series that starts again must not repeat its stalls.
		return s.driver.Stress(running, job, s.options.Seed+uint64(trials-job.Trials), func(trial drivers.Trial) {
			j.comparison.Add(ctx, trial, compare.Stressed)
			made(trial)
		})
	})
	if !whole {
		j.forgo("got no full --stress in " + string(s.Kind))
	}
	return err
}

// confirm steers a fresh trial towards each predicted ordering that the default ones did not show.
func (s *runner) confirm(ctx context.Context, j *job) error {
	if j.comparison.Stopped != drivers.Finished || j.prediction.Sampled || len(j.comparison.Unseen()) == 0 {
		return nil // steering changes timing, and cannot load the dice
	}
	whole, err := s.isolate(ctx, j, 1, func(running context.Context, job drivers.Job, made func(drivers.Trial)) error {
		job.Trials = 1
		return s.steer(running, j, job, made)
	})
	if !whole && len(j.comparison.Unseen()) > 0 {
		j.forgo("got no full --confirm in " + string(s.Kind))
	}
	return err
}

func (s *runner) steer(ctx context.Context, j *job, job drivers.Job, made func(drivers.Trial)) error {
	unseen := j.comparison.Unseen()
	for _, target := range unseen[:min(len(unseen), steerLimit)] {
		schedule := j.comparison.Schedule(target)
		for attempt := 0; attempt < drivers.SteerAttempts && !j.comparison.Confirmed(target); attempt++ {
			trial, script, err := s.driver.Steer(ctx, job, schedule, attempt)
			if err != nil {
				return err
			}
			if number := j.comparison.AddSteered(ctx, trial, target); number > 0 && s.options.SaveScript != nil {
				name := s.scriptName(j, number) + script.Extension
				if err := s.options.SaveScript(name, script.Text); err != nil {
					return err
				}
				j.comparison.SetScript(number, name)
			}
			made(trial)
		}
	}
	return nil
}

func (s *runner) scriptName(j *job, number int) string {
	plain := regexp.MustCompile(`[^\pL\pN]+`).ReplaceAllString(j.Name, "-")
	tail := []rune(plain)
	return fmt.Sprintf("repro/%d-%s-%s-%s-ordering-%d", j.order+1, string(tail[max(len(tail)-40, 0):]), s.Kind, s.Version, number)
}
