package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"evbench/harness/internal/compare"
	"evbench/programs"
	"evbench/results"
	"evbench/timeline"
)

// RunOptions are the options of a run.
type RunOptions struct {
	Options
	// Runtimes holds KIND or KIND=PATH; with none, each program gets those that suit it.
	Runtimes              []string
	Trials, Jobs          int
	Timeout               time.Duration
	Stress, Confirm, Same bool
	Seed                  uint64
	// Load is added while the default trials run.
	Load results.Load
	// TrialsGiven lets a program that changes files it did not make have more than one trial.
	TrialsGiven bool
	// Version is evbench's own.
	Version string
	// SaveScript, if set, keeps a script that reproduces an ordering.
	SaveScript func(name, text string) error
	Progress   Progress
}

// DefaultRunOptions are those of the command line, but report no progress.
func DefaultRunOptions() RunOptions {
	return RunOptions{Options: DefaultOptions(), Trials: DefaultTrials, Timeout: DefaultTimeout, Seed: 1, Progress: silent{}}
}

type silent struct{}

func (silent) Begin(int)     {}
func (silent) Advance(int)   {}
func (silent) Notice(string) {}

// Progress hears how a run is going, from several goroutines.
type Progress interface {
	// Begin gives the number of default trials, and Advance counts some as done.
	Begin(trials int)
	Advance(trials int)
	// Notice is something to know before the trials that it concerns.
	Notice(text string)
}

// Run predicts, makes the trials and compares. An error means that nothing was run;
// whatever goes wrong later is in the file, beside the results that were finished.
func Run(ctx context.Context, inputs []programs.Input, options RunOptions) (results.File, error) {
	file := results.File{Schema: results.Schema, Runs: []results.Run{describeRun(options)}}
	options.countsStderr = options.Same
	prepare(inputs, options.Options)
	assignments, skipped, err := assign(ctx, inputs, options)
	if err != nil {
		return file, err
	}
	var all []*job
	for _, a := range assignments {
		all = append(all, a.jobs...)
	}
	footprints := make([]footprint, len(inputs))
	for _, j := range all {
		j.footprint = &footprints[j.order]
	}
	untaken := withoutRuntime(inputs, all)
	file.Skipped = append(skipped, otherFamily(untaken, len(skipped) > 0)...)
	file.LeftOut = append(programs.LeftOut(inputs), claimsOf(untaken, len(skipped) > 0)...)
	if len(all) == 0 && !slices.ContainsFunc(inputs, func(input programs.Input) bool { return input.Err != nil }) {
		return file, fmt.Errorf("nothing to run: %s", strings.Join(file.Skipped, "; "))
	}
	if options.Same && len(assignments) < 2 {
		return file, errors.New("--same needs two runtimes or more: give --runtime once for each")
	}
	workspace, err := saveInMemory(inputs)
	defer func() { _ = os.RemoveAll(workspace) }() // nothing more can be done about it
	if err != nil {
		return file, fmt.Errorf("cannot write a temporary file: %w", err)
	}

	options.Progress.Begin(len(all) * options.Trials)
	share := cpuShare()
	for _, a := range assignments {
		if err := runAssignment(ctx, a, options); err != nil && ctx.Err() == nil {
			file.Results = append(file.Results, results.Result{Program: string(a.Kind), Error: err.Error()})
		}
	}
	share = min(share, cpuShare())
	if options.Load == results.CPULoad { // it has stopped by now, and took one thread of every two
		share /= 2
	}
	file.Runs[0].CPUShare = math.Round(100*share) / 100
	collect(&file, inputs, assignments, options)
	return file, nil
}

func describeRun(options RunOptions) results.Run {
	run := results.Run{
		Evbench: options.Version, Started: time.Now().UTC().Format(time.RFC3339), OS: runtime.GOOS, Arch: runtime.GOARCH, CPUs: runtime.NumCPU(),
		Trials: options.Trials, StallMS: timeline.Milliseconds(options.Stall), Alpha: compare.Alpha, SlackMS: timeline.Milliseconds(compare.Slack),
	}
	run.Machine = machineID()
	if options.Load != results.NoLoad {
		run.Load = options.Load
	}
	if options.Stress {
		run.Seed = options.Seed
	}
	return run
}

func saveInMemory(inputs []programs.Input) (workspace string, err error) {
	for _, input := range inputs {
		if input.Err != nil || !input.Program.InMemory {
			continue
		}
		if workspace == "" {
			workspace, err = os.MkdirTemp("", "evbench-")
			if err != nil {
				return "", err
			}
		}
		if err := input.Program.SaveIn(workspace); err != nil {
			return workspace, err
		}
	}
	return workspace, nil
}

// collect judges the finished jobs together, since they share one alpha.
func collect(file *results.File, inputs []programs.Input, assignments []assignment, options RunOptions) {
	checks := 0
	for _, a := range assignments {
		for _, j := range a.jobs {
			if j.Err == nil && j.finished {
				checks += j.comparison.DelayChecks()
				if options.Same {
					checks += j.comparison.SameChecks() * (len(assignments) - 1)
				}
			}
		}
	}
	alpha := compare.Alpha / float64(max(checks, 1))
	byInput := make([][]results.Result, len(inputs))
	for _, a := range assignments {
		for _, j := range a.jobs {
			file.LeftOut = append(file.LeftOut, j.leftOut...)
			if j.withheld {
				continue
			}
			if j.Err == nil && !j.finished {
				file.Partial = cmp.Or(file.Partial, interrupted)
				continue
			}
			if j.Err != nil && j.comparison != nil {
				file.Partial = cmp.Or(file.Partial, "a runtime failed before every program was finished")
			}
			result := j.result(compare.Test{Alpha: alpha, Noise: j.noise})
			if j.Err == nil {
				result.Runtime = a.describe()
			}
			byInput[j.order] = appendOnce(byInput[j.order], result)
		}
	}
	for i, group := range byInput {
		if inputs[i].Err != nil {
			group = append(group, (&job{Input: inputs[i]}).result(compare.Test{}))
		}
		if options.Same {
			compare.CheckSame(group, alpha)
		}
		file.Results = append(file.Results, group...)
	}
}
