package hunt

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"evbench/drivers/delay"
	"evbench/results"
)

const (
	// significance is the chance, at most, of blaming delays for a failure that is as common without them.
	significance = 0.01
	// fewestControls and mostControls bound the runs without delays that a finding is held against.
	fewestControls, mostControls = 5, 25
	// slowRun is how long a run takes before it is repeated less often.
	slowRun = 10 * time.Second
)

// repeats is how often a run is repeated to learn how often it fails.
func repeats(run *delay.Run) int {
	if run.Wall > slowRun {
		return 5
	}
	return 10
}

// A failure is a failed run and the plan behind it.
type failure struct {
	results.FirstFailure
	run *delay.Run
	// plan has only the holds that took effect.
	plan   delay.Plan
	kind   results.FailureKind
	tests  []string
	output string
	// timedOut says that it ran out of time, which a machine that is starved for a moment can cause too.
	timedOut bool
}

func (f *failure) test() string {
	if len(f.tests) == 0 {
		return ""
	}
	return f.tests[0]
}

func (h *hunter) failureOf(run *delay.Run, plan delay.Plan, number int) *failure {
	f := &failure{
		FirstFailure: results.FirstFailure{Run: number, Seconds: seconds(time.Since(h.started))},
		run:          run, plan: plan, kind: results.Fails, tests: failingTests(run.Output), output: plain(run.Output),
	}
	f.plan.Holds = nil
	for _, d := range run.Delays {
		if !slices.Contains(f.plan.Holds, d.Hold) {
			f.plan.Holds = append(f.plan.Holds, d.Hold)
		}
	}
	news := f.output
	if h.baseline != nil {
		f.tests, news = h.baseline.newFailures(run.Output), newLines(run.Output, h.baseline.Output)
	}
	f.timedOut = run.TimedOut && len(f.tests) == 0 || runnerTimeout().MatchString(news)
	if f.timedOut || neverSettled().MatchString(news) {
		f.kind = results.Hangs
	}
	return f
}

// recurrence returns a run as a failure if it failed as f did, and otherwise nil.
func (h *hunter) recurrence(f *failure, run *delay.Run, plan delay.Plan) *failure {
	if !run.Failed() || h.baseline.overran(run) {
		return nil
	}
	again := h.failureOf(run, plan, f.Run)
	again.FirstFailure = f.FirstFailure
	if len(f.tests) > 0 {
		again.tests = slices.DeleteFunc(again.tests, func(test string) bool { return !slices.Contains(f.tests, test) })
		if len(again.tests) == 0 {
			return nil
		}
	}
	return again
}

// retry runs a failure's plan with other holds, and returns the failure if it happens again.
func (h *hunter) retry(ctx context.Context, stage string, f *failure, holds []delay.Hold) (*failure, error) {
	plan := f.plan
	plan.Holds = holds
	run, err := h.runOnce(ctx, stage, plan)
	if err != nil {
		return nil, err
	}
	return h.recurrence(f, run, plan), nil
}

// investigate makes a finding of a failure if delays are shown to cause it. When interrupted, it keeps what it has.
func (h *hunter) investigate(ctx context.Context, first *failure) error {
	found := &finding{failure: first}
	proven, err := h.prove(ctx, found)
	if proven || ctx.Err() != nil && len(found.plan.Holds) > 0 {
		h.publish(found)
	}
	if err != nil && h.report.Outcome == results.Race {
		h.report.Notes = append(h.report.Notes, "The hunt stopped before it had shown that these delays are needed, and cause the failure.")
	}
	return err
}

func (h *hunter) prove(ctx context.Context, found *finding) (bool, error) {
	recurs, err := h.shrink(ctx, found)
	if err != nil {
		return false, err
	}
	if recurs {
		if err := h.findOvertakers(ctx, found); err != nil {
			return false, err
		}
		if watchdog := h.watchdogOf(found); watchdog != nil {
			h.baseline.watchdogs[watchdog.Site] = true
			h.overruns++
			return false, nil
		}
		if err := h.steady(ctx, found); err != nil {
			return false, err
		}
	}
	if found.timedOut && found.replayed.Failed == 0 {
		h.strayTimeouts++
		return false, nil
	}
	proven, err := h.compareWithControls(ctx, found)
	if !proven {
		h.investigations++
		h.unrepeated = cmp.Or(h.unrepeated, found.failure)
	}
	return proven, err
}

// watchdogOf returns the timer that overtook a hold, if all that it did was to fail the test for being slow.
func (h *hunter) watchdogOf(found *finding) *delay.Operation {
	news := newLines(found.output, h.baseline.Output)
	for _, test := range found.tests {
		news = strings.ReplaceAll(news, test, "")
	}
	if found.kind == results.Hangs || !anyTimeout().MatchString(news) {
		return nil
	}
	for _, race := range found.races {
		timer := race.overtaker
		if timer == nil || !timer.IsTimer() {
			continue
		}
		fired := h.baseline.fired[timer.Site]
		// A stall reaches a timeout that did not fire only when the work was done in time, which is a race. One of the
		// project's that did fire may be a watchdog that nobody clears.
		if !fired && !race.Operation.IsTimer() || fired && timer.Place == timer.Own {
			return timer
		}
	}
	return nil
}

// steady replays a finding. If that is unreliable, it tries ending the holds by order in place of by quiet.
func (h *hunter) steady(ctx context.Context, found *finding) (err error) {
	found.replayed, err = h.replayOften(ctx, found.failure, found.plan)
	if err != nil || found.replayed.Failed == found.replayed.Of {
		return err
	}
	ordered := found.plan
	ordered.Holds = nil
	for _, race := range found.races {
		hold := race.Hold
		if race.overtaker != nil && !stallsThread(hold) {
			hold.Until = h.coverage.name(race.overtaker)
		}
		ordered.Holds = append(ordered.Holds, patient(hold))
	}
	tally, err := h.replayOften(ctx, found.failure, ordered)
	if err == nil && tally.Failed > found.replayed.Failed {
		found.plan, found.replayed = ordered, tally
	}
	return err
}

func (h *hunter) replayOften(ctx context.Context, f *failure, plan delay.Plan) (results.Tally, error) {
	runs, err := h.runAll(ctx, "replaying", slices.Repeat([]delay.Plan{plan}, repeats(f.run)))
	tally := results.Tally{Of: len(runs)}
	for _, run := range runs {
		if h.recurrence(f, run, plan) != nil {
			tally.Failed++
		}
	}
	return tally, err
}

// compareWithControls runs the command without delays until it is clear whether they make it fail more often.
func (h *hunter) compareWithControls(ctx context.Context, found *finding) (bool, error) {
	for wanted := max(fewestControls, h.report.Undelayed.Of+2); ; wanted += fewestControls {
		if _, err := h.runUndelayed(ctx, "without delays", wanted-h.report.Undelayed.Of); err != nil {
			return false, err
		}
		controls := h.report.Undelayed
		if fisher(found.replayed, controls) <= significance {
			return true, nil
		}
		// Even if no further control failed, the difference would not be clear.
		if controls.Of >= mostControls || fisher(found.replayed, results.Tally{Failed: controls.Failed, Of: mostControls}) > significance {
			return false, nil
		}
	}
}

// fisher is the one-sided exact test: the chance that so many of all the failures fall among the delayed runs by luck.
func fisher(delayed, controls results.Tally) float64 {
	logChoose := func(n, k int) float64 {
		all, _ := math.Lgamma(float64(n + 1))
		chosen, _ := math.Lgamma(float64(k + 1))
		rest, _ := math.Lgamma(float64(n - k + 1))
		return all - chosen - rest
	}
	failed, chance := delayed.Failed+controls.Failed, 0.0
	for k := delayed.Failed; k <= min(failed, delayed.Of); k++ {
		chance += math.Exp(logChoose(delayed.Of, k) + logChoose(controls.Of, failed-k) - logChoose(delayed.Of+controls.Of, failed))
	}
	return chance
}
