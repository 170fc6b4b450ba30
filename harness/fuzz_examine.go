package harness

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"evbench/drivers"
	"evbench/harness/internal/compare"
	"evbench/harness/internal/generate"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/timeline"
)

const (
	// fuzzStall keeps the search short. It excuses nothing, as every trial is replayed whatever its stall.
	fuzzStall = time.Millisecond
	// fuzzStressFactor stress trials are made for each default one.
	fuzzStressFactor = 8
)

// A sighting is what the trials of one program came to.
type sighting struct {
	kind   FindingKind
	reason string
	// trial is the last one, which is the one at fault.
	trial  drivers.Trial
	result results.Result
	// followed is how many of its marks the model can match, for a disagreement.
	followed int
}

// examine stops at the first trial that does not simply agree.
func (f *fuzzer) examine(ctx context.Context, generated generate.Program, rounds int) (seen sighting, err error) {
	name := "program" + generated.Extension()
	j := &job{Input: programs.FromText(name, name, generated.Source()), model: fixed(f.Model)}
	if j.Err != nil {
		return seen, j.Err
	}
	if err := j.Program.SaveIn(f.workspace); err != nil {
		return seen, err
	}
	defer func() { _ = os.RemoveAll(filepath.Dir(j.Program.Path)) }() // the workspace's own removal reports a failure
	options := Options{Stall: fuzzStall, Traced: func(int, bool) bool { return false }}
	j.predict(ctx, options)
	defer j.close(ctx, options)
	if j.comparison == nil {
		return seen, cmp.Or(j.Err, ctx.Err())
	}
	judge := func(trial drivers.Trial) {
		if seen.kind != "" {
			return
		}
		// No frequency is reported, so stress trials can count as default ones, which are all replayed.
		j.comparison.Add(ctx, trial, compare.Default)
		// With an alpha of 0, no delay is too late: that takes many trials on a quiet machine.
		seen.trial, seen.result = trial, j.comparison.Result(compare.Test{})
		seen.kind, seen.reason = classify(seen.result, j.comparison)
	}
	for round := 0; round < rounds && seen.kind == ""; round++ {
		if err := f.try(ctx, j.Program, uint64(round), judge); err != nil {
			return seen, err
		}
	}
	if trial := seen.trial; seen.kind == Disagreement {
		seen.followed = j.predictor.Follow(ctx, models.Trial{Lines: trial.Lines, Exit: trial.Exit, Record: trial.Record}).Furthest.Marks
	}
	return seen, ctx.Err()
}

// try makes one round of trials.
func (f *fuzzer) try(ctx context.Context, program *programs.Program, round uint64, each func(drivers.Trial)) error {
	job := drivers.Job{Program: program, Trials: 1, Timeout: DefaultTimeout}
	if err := f.driver.Run(ctx, job, each); err != nil || !f.options.Stress {
		return err
	}
	job.Trials = fuzzStressFactor
	return f.driver.Stress(ctx, job, xxhash.Sum64String(program.Source)+round, each)
}

func classify(result results.Result, comparison *compare.Comparison) (FindingKind, string) {
	switch {
	case result.Verdict == results.Disagrees:
		return Disagreement, result.Reason
	case comparison.Unfollowed > 0:
		return Disagreement, "a trial printed a predicted ordering, but no schedule fits its callbacks and their timestamps"
	case comparison.Doubt() != "":
		return Unlisted, comparison.Doubt()
	case result.Verdict != results.Agrees:
		return NotJudged, result.Reason
	}
	return "", ""
}

// comment goes after the program, so that the line numbers in it hold.
func (s sighting) comment(origin string) string {
	const shown = 4
	printed := func(lines []string, exit int) string { return fmt.Sprintf("%q, exit %d", lines, exit) }
	lines := []string{origin, "Finding: " + s.reason + ".", "Real:  " + printed(s.trial.Lines, s.trial.Exit)}
	for _, o := range s.result.Orderings[:min(len(s.result.Orderings), shown)] {
		if o.Predicted {
			lines = append(lines, fmt.Sprintf("Model: %s, stall %g ms", printed(o.Lines, o.Exit), o.StallMS))
		}
	}
	lines = append(lines, "The real trial, in ms:")
	verbs := [...]string{timeline.Arm: "arm", timeline.Enter: "enter", timeline.Leave: "leave", timeline.Print: "print"}
	for i, mark := range s.trial.Marks {
		line := fmt.Sprintf("%9.3f %s", timeline.Milliseconds(mark.At), verbs[mark.Op])
		if mark.Op != timeline.Print {
			line += fmt.Sprintf(" %s %d", mark.Kind, mark.Index)
		}
		if i == s.followed && s.kind == Disagreement {
			line += " <- the model gets no further"
		}
		lines = append(lines, line)
	}
	return "\n// " + strings.Join(lines, "\n// ") + "\n"
}
