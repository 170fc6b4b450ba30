package harness

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"evbench/drivers"
	"evbench/internal/compare"
	"evbench/internal/generate"
	"evbench/internal/results"
	"evbench/internal/timeline"
	"evbench/models"
	"evbench/models/execution"
	"evbench/programs"
)

// fuzzStall keeps the search short. It excuses nothing, as every trial is replayed whatever its stall.
const fuzzStall = time.Millisecond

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
func (f *fuzzer) examine(ctx context.Context, generated generate.Program, trials int) (seen sighting, err error) {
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
	defer j.close(options)
	if j.comparison == nil {
		return seen, cmp.Or(j.Err, ctx.Err())
	}
	for ; trials > 0 && seen.kind == ""; trials-- {
		if err := f.driver.Run(ctx, drivers.Job{Program: j.Program, Trials: 1, Timeout: DefaultTimeout}, func(trial drivers.Trial) { seen.trial = trial }); err != nil {
			return seen, err
		}
		j.comparison.Add(ctx, seen.trial, compare.Default)
		// With an alpha of 0, no delay is too late: that takes many trials on a quiet machine.
		seen.result = j.comparison.Result(compare.Test{})
		seen.kind, seen.reason = classify(seen.result, j.comparison.Unfollowed)
	}
	if trial := seen.trial; seen.kind == Disagreement {
		seen.followed = j.predictor.Follow(ctx, models.Trial{Lines: trial.Lines, Exit: trial.Exit, Record: trial.Record}).Furthest.Marks
	}
	return seen, ctx.Err()
}

func classify(result results.Result, unfollowed int) (FindingKind, string) {
	unlisted := func(o results.Ordering) bool { return o.Explained && o.StallMS < execution.Milliseconds(fuzzStall) }
	switch {
	case result.Verdict == results.Disagrees:
		return Disagreement, result.Reason
	case unfollowed > 0:
		return Disagreement, "a trial printed a predicted ordering, but no schedule fits its callbacks and their timestamps"
	case result.Verdict != results.Agrees:
		return NotJudged, result.Reason
	case result.Complete && slices.ContainsFunc(result.Orderings, unlisted):
		return Unlisted, "the model follows a trial within the stall, but its search did not list that ordering"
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
		line := fmt.Sprintf("%9.3f %s", execution.Milliseconds(mark.At), verbs[mark.Op])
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
