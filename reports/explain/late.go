package explain

import (
	"cmp"
	"fmt"
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

const (
	// noticeable is the least time, in milliseconds, that is worth a word.
	noticeable = 0.05
	// lateBy is the least lateness to explain: a clock's granularity accounts for less.
	lateBy   = 1.5
	mostLate = 5
	// clampMS is the least delay of a deeply nested timer in a browser.
	clampMS = 4
)

// LateTimers says what held up the latest few timers of a trace, one sentence
// for each call site. The trace may be nil.
func LateTimers(trace *results.Trace) []string {
	if trace == nil {
		return nil
	}
	var late []int
	for i, step := range trace.Steps {
		if step.Timer != nil && (step.StartMS-step.Timer.DueMS >= lateBy || isClamped(*step.Timer)) {
			late = append(late, i)
		}
	}
	slices.SortStableFunc(late, func(a, b int) int { return cmp.Compare(lateness(trace.Steps[b]), lateness(trace.Steps[a])) })
	var chosen []int
	for _, at := range late {
		sameSite := func(other int) bool { return trace.Steps[other].Place == trace.Steps[at].Place }
		if len(chosen) < mostLate && !slices.ContainsFunc(chosen, sameSite) {
			chosen = append(chosen, at)
		}
	}
	slices.Sort(chosen)
	sentences := make([]string, len(chosen))
	for i, at := range chosen {
		sentences[i] = whyLate(trace.Steps[:at], trace.Steps[at])
	}
	return sentences
}

func lateness(step results.Step) float64 {
	return step.StartMS - step.Timer.ArmedMS - step.Timer.AskedMS
}

func isClamped(timer results.TimerTimes) bool {
	// Node 10 rounds a delay up, which is no clamp.
	return timer.AskedMS <= clampMS-1 && display.Number(timer.DueMS-timer.ArmedMS) == display.Number(clampMS)
}

func whyLate(before []results.Step, step results.Step) string {
	due := step.Timer.DueMS
	if step.StartMS-due < lateBy {
		return fmt.Sprintf("The %s waits %s once it is deeply nested, as the browser clamps such timers.", timerName(step), display.MS(clampMS))
	}
	opening := fmt.Sprintf("The %s fired %s late: it was due at %s; ", timerName(step), display.MS(step.StartMS-due), display.MS(due))
	held := func(s results.Step) float64 { return s.EndMS - max(s.StartMS, due) }
	var holders []results.Step
	for _, earlier := range before {
		if runsCode(earlier) && held(earlier) > 0 {
			holders = append(holders, earlier)
		}
	}
	if len(holders) == 0 {
		return opening + "the loop did not get to it until " + display.MS(step.StartMS) + "."
	}
	longest := slices.MaxFunc(holders, func(a, b results.Step) int { return cmp.Compare(held(a), held(b)) })
	sentence := opening + fmt.Sprintf("%s ran from %s to %s", name(longest), display.Number(longest.StartMS), display.MS(longest.EndMS))
	if others := len(holders) - 1; others > 0 {
		sentence += ", and " + display.Count(others, "other callback") + " took the rest"
	}
	return sentence + "."
}

func timerName(step results.Step) string {
	kind := " timer"
	if step.API == "setInterval" {
		kind = " interval"
	}
	return display.MS(step.Timer.AskedMS) + kind + onLine(step.Place)
}
