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
)

const (
	// batchSize programs are predicted together and then tried, so that the model's work does not disturb the trials.
	batchSize = 32
	// overlap is how many programs a driver is given at once, to fill the time that trials spend waiting.
	overlap = 4
	// stressFactor stress trials are made for each default one.
	stressFactor = 20
	// steerAttempts is the most trials spent on one ordering, and steerLimit the most orderings of one program.
	steerAttempts, steerLimit = 12, 100
)

// A runner is one runtime at work.
type runner struct {
	assignment
	options RunOptions
	driver  drivers.Driver
	control *control
	// serial keeps programs that share files or ports from running at the same time.
	serial sync.Mutex
}

func runAssignment(ctx context.Context, a assignment, options RunOptions) (err error) {
	if len(a.jobs) == 0 || ctx.Err() != nil {
		return nil
	}
	s := &runner{assignment: a, options: options}
	if s.driver, err = a.Open(ctx, options.NodeFlags); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.driver.Close()) }()
	s.control = startControl()
	defer s.control.stop()
	for batch := range slices.Chunk(a.jobs, batchSize) {
		eachOnAllCores(batch, func(j *job) { j.predict(ctx, options.Options) })
		s.each(ctx, batch, overlap, s.try)
		// Stress and steering load the machine or need it quiet, so they come after the default trials.
		if options.Stress {
			s.each(ctx, batch, 1, s.stress)
		}
		if options.Confirm {
			s.each(ctx, batch, 1, s.confirm)
		}
		eachOnAllCores(batch, func(j *job) { j.close(options.Options) })
	}
	return nil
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
			if j.Err == nil && j.comparison != nil && ctx.Err() == nil {
				if err := step(ctx, j); err != nil && ctx.Err() == nil {
					j.Err = fmt.Errorf("%s in %s: %w", j.Name, s.Kind, err)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // errors stay with their jobs
}

// serialCause says why a program's trials must not overlap, or is empty.
func (s *runner) serialCause(j *job) string {
	switch effects := j.prediction.Effects; {
	case effects.WritesFiles:
		return "writes files"
	case effects.FixedPort:
		return "listens on a fixed port"
	case j.prediction.Missing != nil:
		return "is unmodelled, so its effects are unknown"
	case j.prediction.Stuck:
		return "passed a limit of the model, so its effects are unknown"
	}
	return ""
}

func (s *runner) driverJob(j *job, trials int) drivers.Job {
	return drivers.Job{Program: j.Program, Trials: trials, Timeout: s.options.Timeout, Serial: s.serialCause(j) != "", Parallel: s.options.Jobs}
}

func (s *runner) try(ctx context.Context, j *job) error {
	if cause := s.serialCause(j); cause != "" {
		s.serial.Lock()
		defer s.serial.Unlock()
		s.options.Progress.Notice(fmt.Sprintf("%s %s: running one trial at a time in %s", j.Name, cause, s.Kind))
	}
	left, noiseSince := s.options.Trials, s.control.watch()
	err := s.driver.Run(ctx, s.driverJob(j, left), func(trial drivers.Trial) {
		j.comparison.Add(ctx, trial, compare.Default)
		left--
		s.options.Progress.Advance(1)
	})
	s.options.Progress.Advance(left)
	j.noise, j.finished = noiseSince(), err == nil && ctx.Err() == nil
	return err
}

func (s *runner) stress(ctx context.Context, j *job) error {
	if j.comparison.Stopped != drivers.Finished {
		return nil
	}
	return s.driver.Stress(ctx, s.driverJob(j, stressFactor*s.options.Trials), s.options.Seed, func(trial drivers.Trial) {
		j.comparison.Add(ctx, trial, compare.Stressed)
	})
}

// confirm steers a fresh trial towards each predicted ordering that the default ones did not show.
func (s *runner) confirm(ctx context.Context, j *job) error {
	unseen := j.comparison.Unseen()
	if j.comparison.Stopped != drivers.Finished || j.prediction.Sampled {
		return nil // steering changes timing, and cannot load the dice
	}
	for _, target := range unseen[:min(len(unseen), steerLimit)] {
		schedule := j.comparison.Schedule(target)
		for attempt := 0; attempt < steerAttempts && !j.comparison.Confirmed(target); attempt++ {
			trial, script, err := s.driver.Steer(ctx, s.driverJob(j, 1), schedule, attempt)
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
		}
	}
	return nil
}

func (s *runner) scriptName(j *job, number int) string {
	plain := regexp.MustCompile(`[^\pL\pN]+`).ReplaceAllString(j.Name, "-")
	tail := []rune(plain)
	return fmt.Sprintf("repro/%d-%s-%s-%s-ordering-%d", j.order+1, string(tail[max(len(tail)-40, 0):]), s.Kind, s.Version, number)
}
