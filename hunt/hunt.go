// Package hunt searches for the delays that make a command fail, shrinks them to those that matter, and explains the
// race. It needs no model: it learns what can be delayed from the command's own runs.
package hunt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"evbench/drivers/delay"
	"evbench/results"
)

const (
	// DefaultRuns finds the races of docs/hunt.md several times over.
	DefaultRuns = 30
	// firstTimeout ends a run when nothing is known yet of how long the command takes.
	firstTimeout = 10 * time.Minute
	// mostInvestigations bounds the failures that are looked into and come to nothing.
	mostInvestigations = 4
)

// Options are the options of a hunt.
type Options struct {
	Command delay.Command
	// Runs bounds the search. The runs that then check a failure come on top.
	Runs int
	Seed uint64
	// Timeout ends one run. With 0 it follows from the first.
	Timeout time.Duration
	// Jobs is how many runs may be under way at once; 0 means one.
	Jobs int
	// Skip lists the kinds of operation to leave undelayed.
	Skip []Kind
	// Progress, if set, hears what each run is for as it begins.
	Progress func(stage string)
}

// A hunter is one hunt under way.
type hunter struct {
	Options
	started time.Time
	report  results.Hunt
	// replay belongs to the finding in the report.
	replay *Replay
	// baseline is nil until a run without delays has passed.
	baseline *baseline
	coverage *coverage
	nodes    *nodes
	// natural is the first failure without any delay, and unrepeated the first that its delays did not bring back.
	natural, unrepeated *failure
	investigations      int
	// overruns counts the failures set aside because the delays used up a deadline.
	overruns int
	// strayTimeouts counts those set aside because they ran out of time once, and not again.
	strayTimeouts int
	// timedOutUndelayed says that one of them had no delay. A second such run counts.
	timedOutUndelayed bool
}

func newHunter(ctx context.Context, options Options) *hunter {
	return &hunter{
		Options: options, started: time.Now(), coverage: newCoverage(), nodes: newNodes(ctx),
		report: results.Hunt{Command: options.Command.Args, Seed: options.Seed, Delays: []results.HuntDelay{}},
	}
}

// Hunt runs a command under delays until it fails. The Replay is nil unless delays were found to make it fail.
// When ctx ends, Hunt returns what it has.
func Hunt(ctx context.Context, options Options) (results.File, *Replay, error) {
	h := newHunter(ctx, options)
	file, err := h.conclude(ctx, h.search(ctx))
	return file, h.replay, err
}

func (h *hunter) search(ctx context.Context) error {
	if err := h.establishBaseline(ctx); err != nil || h.report.Outcome != "" {
		return err
	}
	planner := newPlanner(h.baseline, h.coverage, h.Seed, h.Skip)
	for h.report.Runs < h.Runs && h.report.Outcome == "" && h.investigations < mostInvestigations {
		plans := make([]delay.Plan, min(max(h.Jobs, 1), h.Runs-h.report.Runs))
		for i := range plans {
			plans[i] = planner.next()
		}
		first := h.report.Runs + 1
		runs, err := h.runAll(ctx, fmt.Sprintf("run %d of %d", first, h.Runs), plans)
		if err != nil {
			return err
		}
		h.report.Runs += len(runs)
		for i, run := range runs {
			planner.learn(run)
			if !run.Failed() || h.report.Outcome != "" {
				continue
			}
			if h.baseline.overran(run) {
				h.overruns++
				planner.ease(run)
			} else if err := h.investigate(ctx, h.failureOf(run, plans[i], first+i)); err != nil {
				return err
			}
		}
	}
	return nil
}

// establishBaseline runs the command without delays until it passes, or until it is seen to be broken.
func (h *hunter) establishBaseline(ctx context.Context) error {
	for h.baseline == nil {
		runs, err := h.runUndelayed(ctx, "without delays", 1)
		if err != nil {
			return err
		}
		h.report.Runs++
		switch run := runs[0]; {
		case !run.Failed():
			h.baseline = newBaseline(run, h.Timeout)
			h.Command.HasFailed = h.baseline.hasFailed
			if len(run.Nodes) == 0 {
				h.reportUnreached()
			}
		case h.report.Runs >= repeats(run):
			return h.reportBroken(ctx)
		}
	}
	return nil
}

func (h *hunter) reportUnreached() {
	h.report.Outcome = results.Unreached
	h.report.Explanation = "The command passed, but started no Node process that evbench could reach through NODE_OPTIONS."
}

// reportBroken first makes sure that the hooks are not to blame.
func (h *hunter) reportBroken(ctx context.Context) error {
	h.announce("without hooks")
	plain, err := h.Command.RunPlain(ctx, h.timeout())
	if err != nil {
		return err
	}
	h.report.AllRuns++
	h.describe(h.natural)
	h.report.Outcome = results.Failing
	h.report.Explanation = fmt.Sprintf("The command is broken by itself: it %s without any delay, in all %d runs.", h.natural.kind, h.report.Undelayed.Of)
	if !plain.Failed() {
		h.report.Explanation = fmt.Sprintf("The command %s in all %d runs with evbench's hooks and no delay, but passed one run without the hooks.",
			h.natural.kind, h.report.Undelayed.Of)
	}
	return nil
}

func (h *hunter) timeout() time.Duration {
	if h.baseline != nil {
		return h.baseline.timeout
	}
	return cmp.Or(h.Timeout, firstTimeout)
}

func (h *hunter) announce(stage string) {
	if h.Progress != nil {
		h.Progress(stage)
	}
}

// runAll runs the command once under each plan.
func (h *hunter) runAll(ctx context.Context, stage string, plans []delay.Plan) ([]*delay.Run, error) {
	runs := make([]*delay.Run, len(plans))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(h.Jobs, 1))
	for i, plan := range plans {
		if running.Err() != nil {
			break
		}
		group.Go(func() (err error) {
			runs[i], err = h.Command.Run(running, plan, h.timeout())
			return err
		})
		if len(plans) > max(h.Jobs, 1) {
			h.announce(fmt.Sprintf("%s, %d of %d", stage, i+1, len(plans)))
		} else {
			h.announce(stage)
		}
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	for _, run := range runs {
		h.report.AllRuns++
		h.nodes.meet(run)
		h.coverage.add(run)
	}
	return runs, nil
}

func (h *hunter) runOnce(ctx context.Context, stage string, plan delay.Plan) (*delay.Run, error) {
	runs, err := h.runAll(ctx, stage, []delay.Plan{plan})
	if err != nil {
		return nil, err
	}
	return runs[0], nil
}

// runUndelayed keeps the tally of how often the command fails by itself.
func (h *hunter) runUndelayed(ctx context.Context, stage string, count int) ([]*delay.Run, error) {
	runs, err := h.runAll(ctx, stage, make([]delay.Plan, count))
	for _, run := range runs {
		if run.Failed() {
			failed := h.failureOf(run, delay.Plan{}, max(h.report.Runs, 1))
			if failed.timedOut && h.baseline != nil && !h.timedOutUndelayed {
				h.strayTimeouts, h.timedOutUndelayed = h.strayTimeouts+1, true
				continue
			}
			h.report.Undelayed.Failed++
			h.natural = cmp.Or(h.natural, failed)
		}
		h.report.Undelayed.Of++
	}
	return runs, err
}

// conclude completes the report. Its error is the search's, unless that was only an interruption.
func (h *hunter) conclude(ctx context.Context, searchErr error) (results.File, error) {
	blind := h.nodes.blindSpots()
	file := results.File{Hunt: &h.report}
	if ctx.Err() != nil {
		file.Partial = "interrupted"
	} else if searchErr != nil {
		return results.File{}, searchErr
	}
	report := &h.report
	report.Tried, report.Notes = h.coverage.tried(), append(report.Notes, blind...)
	report.Nodes = slices.Compact(slices.Sorted(maps.Values(h.nodes.versions)))
	if report.Outcome == "" {
		h.settle(file.Partial != "", len(blind) > 0)
	}
	for _, kind := range h.Skip {
		report.Notes = append(report.Notes, fmt.Sprintf("Left undelayed, as asked: %s.", kind))
	}
	if h.overruns > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("Failures set aside because the delays only ran out a timeout: %d.", h.overruns))
	}
	if h.strayTimeouts > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("Timeouts set aside because they did not come back, as on a busy machine: %d.", h.strayTimeouts))
	}
	report.Found = report.Status() == results.Failed
	report.Seconds = seconds(time.Since(h.started))
	return file, nil
}

// settle gives the outcome of a hunt that found no race.
func (h *hunter) settle(interrupted, blind bool) {
	report := &h.report
	switch undelayed := report.Undelayed; {
	case h.natural != nil && undelayed.Failed < undelayed.Of:
		h.describe(h.natural)
		report.Outcome = results.Flaky
		report.Explanation = fmt.Sprintf("The command is flaky by itself: it %s without any delay, in %d of %d runs. No delay was shown to make that likelier.",
			h.natural.kind, undelayed.Failed, undelayed.Of)
	case interrupted:
		report.Outcome, report.Explanation = results.Stopped, "The hunt was interrupted before it found a race."
	case h.unrepeated != nil:
		h.describe(h.unrepeated)
		report.Outcome = results.Unrepeated
		report.Explanation = fmt.Sprintf("Run %d failed, but the same delays did not make it fail often enough to blame them.", h.unrepeated.Run)
	case blind:
		report.Outcome, report.Explanation = results.Unreached, "No run failed, but some operations could not be delayed."
	default:
		report.Outcome, report.Explanation = results.Survived, cmp.Or(report.Explanation, "No delay made the command fail.")
	}
}

// describe puts a failure in the report.
func (h *hunter) describe(f *failure) {
	first := f.FirstFailure
	h.report.FirstFailure, h.report.Kind, h.report.Test = &first, f.kind, f.test()
	h.report.Output, h.report.Excerpt = strings.ToValidUTF8(end(f.output), "\uFFFD"), excerpt(f.output, f.test())
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
