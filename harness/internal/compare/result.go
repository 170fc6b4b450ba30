package compare

import (
	"fmt"
	"slices"
	"time"

	"evbench/drivers"
	"evbench/models"
	"evbench/results"
	"evbench/timeline"
)

// Trace keeps the model's account of the orderings whose numbers are wanted. It needs the predictor open.
func (c *Comparison) Trace(wanted func(number int, seen bool) bool) {
	for i, e := range c.entries {
		switch {
		case wanted == nil || !wanted(i+1, e.observed > 0):
			e.trace = nil
		case e.trace == nil && !e.foreign && !c.prediction.Stuck:
			e.trace, _ = c.predictor.Witness(&e.Ordering)
		}
	}
}

// Release drops what only further trials would need.
func (c *Comparison) Release() { c.predictor, c.replays, c.exact, c.loose = nil, nil, nil, nil }

// Result gives the verdicts. The caller names the program, the model and the runtime.
func (c *Comparison) Result(test Test) results.Result {
	result := results.Result{
		Complete: c.prediction.Complete(), Trials: c.trials, StressTrials: c.stressTrials,
		Unmodelled: c.prediction.Missing, Notes: c.notes(), Delays: c.delays(test),
		NoiseMS: round(timeline.Milliseconds(test.Noise.High)),
	}
	for _, e := range c.entries {
		c.weighDoubt(e)
		result.Orderings = append(result.Orderings, c.describe(e))
	}
	result.Verdict, result.Reason = c.verdict(result.Delays, test)
	if c.Borrowed && result.Verdict == results.Disagrees {
		result.Verdict = results.Differs
		for _, delay := range result.Delays {
			if delay.Disagrees() {
				delay.Verdict = results.Differs
			}
		}
	}
	return result
}

func (c *Comparison) describe(e *entry) results.Ordering {
	ordering := results.Ordering{
		Inexact: e.Inexact, Exit: e.Exit, Endless: e.Endless, Stderr: e.Stderr, Trace: e.trace, PrintedAt: e.PrintedAt,
		Predicted: e.standing == predicted, Explained: e.standing == explained, Unjudged: e.standing == unjudged,
		StallMS: timeline.Milliseconds(e.Stall.Round(100 * time.Microsecond)), Assumes: e.Assumes,
	}
	ordering.Lines, ordering.Variable = e.printed.describe(e.stdout(), !e.foreign)
	ordering.StderrLines, ordering.StderrVariable = e.complained.describe(e.ErrorOutput, !e.ownErrors)
	if c.trials > 0 {
		ordering.Sightings = &results.Sightings{
			Observed: e.observed, Share: share(e.observed, c.trials), Stressed: e.stressed, Steered: e.steered,
			Confirmed: e.observed+e.stressed+e.reached > 0, Script: e.script,
		}
	}
	return ordering
}

func (c *Comparison) notes() []string {
	notes := slices.Clone(c.prediction.Notes)
	if c.trials > 0 && c.prediction.Bound != "" && !c.prediction.Stuck {
		notes = append(notes, fmt.Sprintf("The list is partial: %s. Each trial outside it was judged by a search of its own.", c.prediction.Bound))
	}
	if c.trials > 0 && c.prediction.Sampled && c.prediction.Missing == nil {
		notes = append(notes, "Each trial was judged with its own random draws.")
	}
	if slices.ContainsFunc(c.entries, func(e *entry) bool { return e.folded }) {
		notes = append(notes, "Lines that differ only in what looks like a duration, a timestamp or a rate were folded into one ordering.")
	}
	if at := slices.IndexFunc(c.entries, func(e *entry) bool { return e.observed > 0 && e.longest < len(e.Lines) }); at >= 0 {
		e := c.entries[at]
		notes = append(notes, fmt.Sprintf("Only the first %d of the %d lines of ordering %d were printed before --timeout, and compared.", e.longest, len(e.Lines), at+1))
	}
	if c.cutShort != "" && c.prediction.Missing != nil { // or the model has seen that the program makes no use of it
		notes = append(notes, fmt.Sprintf("The page may have been cut short: evbench cannot follow all the work of %s, so each trial "+
			"was ended once it fell silent. What came later, or was printed in a worker or a frame, is missing.", c.cutShort))
	}
	if c.Unfollowed > 0 {
		notes = append(notes, "Some trials printed a predicted ordering through silent callbacks that the model could not follow, so their delays were not judged.")
	}
	return notes
}

func (c *Comparison) verdict(delays []results.Delay, test Test) (results.Verdict, string) {
	first := func(s standing) *entry {
		at := slices.IndexFunc(c.entries, func(e *entry) bool { return e.standing == s })
		if at < 0 {
			return nil
		}
		return c.entries[at]
	}
	if e := first(refuted); e != nil {
		return results.Disagrees, e.reason
	}
	if reason := c.refuteAssumptions(test.Alpha); reason != "" {
		return results.Disagrees, reason
	}
	if at := slices.IndexFunc(delays, results.Delay.Disagrees); at >= 0 {
		return results.Disagrees, describeDelay(delays[at])
	}
	switch missing := c.prediction.Missing; {
	case missing != nil && missing.Known():
		return results.Unmodelled, fmt.Sprintf("the model lacks %s, which %s uses", missing.API, missing.Place)
	case missing != nil:
		return results.Unmodelled, "the model lacks " + missing.API
	case c.prediction.Stuck, c.trials == 0 && c.prediction.Bound != "":
		return results.Inconclusive, c.prediction.Bound + stoppedBy(c.Stopped, "; ")
	case c.trials == 0 && c.prediction.Endless:
		return results.Inconclusive, fmt.Sprintf("the program had not ended at the model's limit of %d callbacks", models.MaxCallbacks)
	case c.trials == 0:
		return "", ""
	}
	if e := first(unjudged); e != nil {
		if e.reason == "" {
			return results.Inconclusive, stoppedBy(c.Stopped, "")
		}
		return results.Inconclusive, e.reason
	}
	return results.Agrees, ""
}

func stoppedBy(ending drivers.Ending, lead string) string {
	switch ending {
	case drivers.TimedOut:
		return lead + "a trial was stopped at --timeout; raise it if the program does end"
	case drivers.Flooded:
		return lead + fmt.Sprintf("a trial was stopped at the limit of %d MB of output", drivers.MaxOutputBytes>>20)
	case drivers.Crashed:
		return lead + "a trial's process was killed or ran out of memory"
	}
	return ""
}

func describeDelay(d results.Delay) string {
	if d.Early > 0 {
		return fmt.Sprintf("%s fired early %d times", d.Describe(), d.Early)
	}
	return fmt.Sprintf("%s fires %.1f to %.1f ms off the model's schedule", d.Describe(), d.Residual.Low, d.Residual.High)
}
