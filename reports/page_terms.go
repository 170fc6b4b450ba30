package reports

import (
	"slices"

	"evbench/results"
)

// The page has room to explain more terms than the terminal's key does, each under the card that uses it.

func (p *program) orderingTerms() []remark {
	var terms glossary
	terms.define("predicted", "the model allows this order of output.", someOrdering(p.sides, func(o results.Ordering) bool { return o.Predicted }))
	terms.define("explained", "it needs more stall than was searched, and that run's timestamps show the stall.",
		someOrdering(p.sides, func(o results.Ordering) bool { return o.Explained }))
	terms.define("NOT PREDICTED", "it really happened, and the model cannot account for it.",
		slices.ContainsFunc(p.sides, func(s side) bool { return slices.ContainsFunc(s.Orderings, s.contradicts) }))
	terms.define("not judged", "it really happened, in a program that the model could not follow to the end.",
		someOrdering(p.sides, func(o results.Ordering) bool { return o.Unjudged }))
	return append(terms, orderingLegend([]*program{p})...)
}

func (p *program) timerTerms() []remark {
	hasParts := someDelay(p.sides, func(d results.Delay) bool { return d.Measured != nil && d.Parts != nil })
	measured := someDelay(p.sides, func(d results.Delay) bool { return d.Measured != nil })
	var terms glossary
	terms.define("asked", "the delay in the call.", someDelay(p.sides, func(d results.Delay) bool { return d.Kind == "" }))
	terms.define("predicted", "the model's delay, on the schedule that needs the least stall.", someDelay(p.sides, func(d results.Delay) bool { return d.PredictedMS != nil }))
	terms.define("loop", "what the loop's own rules add, such as Node's 1 ms floor.", hasParts)
	terms.define("code ahead", "how long other code ran after the timer was due.", hasParts)
	terms.define("left", "the rest, which is what the verdict judges.", hasParts)
	terms.define("interval", "the range that holds the true median, with at least 95% confidence.", measured)
	terms.define("p95", "95% of the delays were no longer.", measured)
	terms.define("n", "how many delays were measured.", measured)
	return append(terms, timerLegend(p.sides)...)
}

// laneMeanings explains the lanes of the stepper's timeline, which are phases and queues.
var laneMeanings = []struct{ lane, meaning string }{
	{"script", "the program's top level."},
	{"timers", "the phase that runs the timers that are due."},
	{"pending", "the phase for I/O callbacks that were put off."},
	{"poll", "the phase that waits for I/O and runs its callbacks."},
	{"check", "the phase that runs setImmediate callbacks."},
	{"closing", "the phase that runs the callbacks of closed handles."},
	{"rendering", "the browser's work for one frame."},
	{"ticks", "process.nextTick callbacks, which run when the current callback has returned."},
	{"microtasks", "promise jobs and queueMicrotask callbacks, which all run before the loop goes on."},
}

func (p *program) stepTerms() []remark {
	var terms glossary
	terms.define("virtual time", "the model's clock, on which only waits, busy-waits and stalls take time.", true)
	for _, term := range laneMeanings {
		terms.define(term.lane, term.meaning, someOrdering(p.sides, func(o results.Ordering) bool {
			return o.Trace != nil && slices.ContainsFunc(o.Trace.Steps, func(step results.Step) bool {
				return step.Kind != results.Pass && (step.Phase == term.lane || string(step.Kind)+"s" == term.lane)
			})
		}))
	}
	return terms
}
