package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// A source is what decides when a callback is ready. They are listed in the
// order in which they account for a race: the first of the two is the cause.
type source int

const (
	frame source = iota
	idle
	user
	inputOutput
	timer
	immediate
	queue
)

func sourceOf(step results.Step) source {
	switch {
	case step.Timer != nil:
		return timer
	case step.Kind != results.Task:
		return queue
	}
	switch step.Phase {
	case "rendering":
		return frame
	case "idle":
		return idle
	case "input":
		return user
	case "poll", "pending", "network":
		return inputOutput
	case "check":
		return immediate
	default:
		return queue
	}
}

// A racer is a callback in the schedule where it wins.
type racer struct {
	*schedule
	// at is its step's index, and rivalAt the loser's, which may lie past the end.
	at, rivalAt int
}

func (r racer) step() results.Step {
	return r.steps[r.at]
}

func (r racer) name() string {
	if r.step().Timer != nil {
		return "the " + timerName(r.step())
	}
	return name(r.step())
}

// raceSentence says what lets one callback win, and that the other wins otherwise.
func raceSentence(a, b racer) string {
	if cmp.Or(cmp.Compare(sourceOf(a.step()), sourceOf(b.step())), cmp.Compare(b.effort(), a.effort())) > 0 {
		a, b = b, a
	}
	otherwise := fmt.Sprintf("ordering %d", b.number)
	if b.stallMS > a.stallMS {
		otherwise += ", which needs a " + display.MS(b.stallMS) + " stall"
	}
	sentence := fmt.Sprintf("%s races %s: it runs first (ordering %d) if %s, and second (%s) if not.",
		a.name(), b.name(), a.number, a.winsIf(b), otherwise)
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// effort is greater for the one of two like racers whose win needs explaining.
func (r racer) effort() float64 {
	const tieBreak = 1e-9
	effort := r.stallMS + tieBreak*float64(r.number)
	if rival, ok := r.rivalTimer(); ok && r.step().Timer != nil && r.step().Timer.AskedMS > rival.AskedMS {
		effort += noticeable
	}
	return effort
}

func (r racer) rivalTimer() (results.TimerTimes, bool) {
	if r.rivalAt >= len(r.steps) || r.steps[r.rivalAt].Timer == nil {
		return results.TimerTimes{}, false
	}
	return *r.steps[r.rivalAt].Timer, true
}

func (r racer) winsIf(rival racer) string {
	against := sourceOf(rival.step())
	switch sourceOf(r.step()) {
	case frame:
		return "the next frame, anywhere from 0 to 16.7 ms away, comes soon enough"
	case idle:
		return "the browser starts an idle period first"
	case user:
		return "the input reaches the page first"
	case inputOutput:
		return r.ioWinsIf(rival)
	case timer:
		if against == timer {
			return r.beatsTimerIf(rival)
		}
		return r.timerWinsIf(rival)
	default:
		return "the loop takes its queue first"
	}
}

func (r racer) ioWinsIf(rival racer) string {
	switch sourceOf(rival.step()) {
	case inputOutput:
		if r.usesThreadPool() && rival.usesThreadPool() {
			return "the thread pool, which works on both at once, finishes it first"
		}
		return "its I/O completes first"
	case timer:
		return "its I/O completes before the timer falls due, at " + display.MS(rival.step().Timer.DueMS)
	case immediate:
		return "its I/O has completed by the time the loop polls"
	default:
		return "its I/O completes first"
	}
}

// usesThreadPool reports whether the racer was ever seen waiting there.
func (r racer) usesThreadPool() bool {
	own := r.step()
	return slices.ContainsFunc(r.steps[:r.at], func(step results.Step) bool {
		return slices.ContainsFunc(step.Queues, func(queue results.Queue) bool {
			return queue.Name == "thread pool" && slices.ContainsFunc(queue.Waiting, func(w results.Waiting) bool { return w.Place == own.Place })
		})
	})
}

func (r racer) timerWinsIf(rival racer) string {
	own := r.step().Timer
	switch {
	case r.stallMS > rival.stallMS:
		return fmt.Sprintf("a stall of %s%s makes it due by then", display.MS(r.stallMS), r.whereStalled())
	case sourceOf(rival.step()) == immediate && own.DueMS-own.ArmedMS <= 1:
		return "the clock crosses a millisecond boundary before the loop checks its timers"
	default:
		return "it is already due by then"
	}
}

func (r racer) beatsTimerIf(other racer) string {
	own := r.step().Timer
	rival, known := r.rivalTimer()
	stall := "a stall of " + display.MS(r.stallMS)
	switch gap := rival.ArmedMS - own.ArmedMS; {
	case known && own.DueMS > rival.DueMS && r.browser:
		return "the other, though due, has yet to join the task queue or must give way"
	case known && own.DueMS > rival.DueMS:
		return "both are overdue and the loop is already working through its list of timers with that delay"
	case other.step().API == "setInterval" && other.repeats():
		return "earlier firings of the interval run late enough to put off its next one"
	case known && gap > 0 && r.stallMS > 0:
		return stall + " comes between the two calls, so that it falls due first"
	case known && gap > 0 && gap <= 1 && !r.browser:
		return "the clock crosses a millisecond boundary between the two calls, so that it falls due first"
	case known && r.stallMS > 0 && rival.ArmedMS > other.step().Timer.ArmedMS:
		return stall + r.whereStalled() + " delays the call that sets the other"
	case r.stallMS > 0:
		return stall + r.whereStalled() + " makes it fall due first"
	default:
		return "it falls due first, which takes only a small shift in when each is set"
	}
}

// repeats reports whether the racer's call has fired before.
func (r racer) repeats() bool {
	return slices.ContainsFunc(r.steps[:r.at], func(step results.Step) bool { return step.Timer != nil && step.Place == r.step().Place })
}

// whereStalled names the code that loses the most time before the racer runs.
func (r racer) whereStalled() string {
	worst := slices.MaxFunc(r.steps[:r.at+1], func(a, b results.Step) int { return cmp.Compare(a.StallMS, b.StallMS) })
	if worst.StallMS == 0 || !runsCode(worst) || worst.EndMS == worst.StartMS {
		return ""
	}
	return " in " + name(worst)
}
