package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"evbench/drivers"
	nodedriver "evbench/drivers/node"
	"evbench/results"
	"evbench/runtimes"
)

// A series makes a job's trials in one mode, and calls made after each.
type series func(ctx context.Context, job drivers.Job, made func(drivers.Trial)) error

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
	case s.reachesDisk() && (j.footprint.writes || nodedriver.MayWrite(s.Kind, j.Program)):
		return "can write files"
	}
	return ""
}

// reachesDisk is false of a browser, whose pages cannot write a file.
func (s *runner) reachesDisk() bool { return s.Kind.Family() != runtimes.Chrome }

// isolate runs a series so that no trial that writes overlaps any other, of any program.
// It ends the series early, and reports false, once the program has used up its trials.
func (s *runner) isolate(ctx context.Context, j *job, trials int, run series) (whole bool, err error) {
	job := drivers.Job{Program: j.Program, Trials: trials, Timeout: s.options.Timeout, Parallel: s.options.Jobs, WatchWrites: true}
	if s.isSpent(j) {
		return false, nil
	}
	if s.serialCause(j) == "" {
		s.disk.RLock()
		err := run(ctx, job, func(drivers.Trial) { job.Trials-- })
		s.disk.RUnlock()
		if !errors.Is(err, drivers.ErrWouldWrite) {
			return true, err
		}
		j.footprint.writes = true
	}
	s.disk.Lock()
	defer s.disk.Unlock()
	if !j.serial {
		j.serial = true
		s.options.Progress.Notice(fmt.Sprintf("%s %s: running one trial at a time in %s", j.Name, s.serialCause(j), s.Kind))
	}
	job.Serial = true
	if s.options.TrialsGiven || !s.reachesDisk() {
		return true, run(ctx, job, func(drivers.Trial) {})
	}
	j.footprint.watch(j.Program)
	untilSpent, stop := context.WithCancel(ctx)
	defer stop()
	err = run(untilSpent, job, func(trial drivers.Trial) {
		if j.footprint.add(trial.Writes); s.isSpent(j) {
			stop()
		}
	})
	if !s.isSpent(j) {
		return true, err
	}
	j.notes = append(j.notes, "It "+j.footprint.harm()+", so no further trial was made; give --trials to repeat it all the same.")
	if errors.Is(err, context.Canceled) {
		return false, nil
	}
	return false, err
}

// isSpent says that another trial would do more to the user's files than `node FILE` does.
func (s *runner) isSpent(j *job) bool { return s.reachesDisk() && j.footprint.foreign != "" }

func (f *footprint) harm() string {
	path := f.foreign
	here, _ := os.Getwd() // without it, the path stays absolute
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return "changed or removed " + path + ", which it did not make"
}

// forgo records that trials which were asked for were not made.
func (j *job) forgo(what string) {
	j.leftOut = append(j.leftOut, results.Omission{
		Text: fmt.Sprintf("%s %s, since it %s; give --trials to allow that", j.Name, what, j.footprint.harm()), Unchecked: true,
	})
}
