package reports

import (
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// A glossary is terms with their meanings.
type glossary []remark

func (g *glossary) define(term, meaning string, used bool) {
	if used {
		*g = append(*g, remarkOf(display.Plain, term, meaning))
	}
}

func sidesOf(programs []*program) (sides []side) {
	for _, p := range programs {
		sides = append(sides, p.sides...)
	}
	return sides
}

func someOrdering(sides []side, test func(results.Ordering) bool) bool {
	return slices.ContainsFunc(sides, func(s side) bool { return slices.ContainsFunc(s.Orderings, test) })
}

func someDelay(sides []side, test func(results.Delay) bool) bool {
	return slices.ContainsFunc(sides, func(s side) bool { return slices.ContainsFunc(s.Delays, test) })
}

// legend explains the terms that these programs' tables use, and no others.
func legend(programs []*program) []remark {
	return append(orderingLegend(programs), timerLegend(sidesOf(programs))...)
}

func orderingLegend(programs []*program) []remark {
	sides := sidesOf(programs)
	var terms glossary
	terms.define("seen k/n (a–b%)", "k of n fresh runs printed that order, so its frequency is a to b% (95% confidence).",
		someOrdering(sides, func(o results.Ordering) bool { return o.Sightings != nil && o.Observed > 0 }))
	terms.define("under x%", "no fresh run printed it, so it is rarer than that (95% confidence). That is no failure.",
		someOrdering(sides, func(o results.Ordering) bool { return o.Sightings != nil && o.Observed == 0 }))
	terms.define("stall", "time that the OS, garbage collection, slow code or slow I/O must take for that order to happen.",
		someOrdering(sides, func(o results.Ordering) bool { return o.StallMS > 0 }))
	terms.define("stress, steered", "runs with pauses put in, at random or where the model says; counted apart.",
		someOrdering(sides, func(o results.Ordering) bool { return o.Sightings != nil && o.Stressed+o.Steered > 0 }))
	terms.define(display.VariableOpen+"…"+display.VariableClose, "a measurement, or other text that varies from run to run and is no part of the order.",
		someOrdering(sides, func(o results.Ordering) bool {
			return slices.ContainsFunc(o.WithStderr().Variable, func(span results.Span) bool { return !span.Kind.Decides() })
		}))
	terms.define("= and ≠", "every runtime or model has that order, or only some do.",
		slices.ContainsFunc(programs, func(p *program) bool { return len(p.sides) > 1 && len(p.rows) > 0 }))
	terms.define("frequencies differ", "the 95% intervals of one order, in two runtimes, are over 5 points apart.", slices.ContainsFunc(programs, (*program).hasUneven))
	terms.define("repro/…", "a script, in the reports' folder, that makes that order happen.",
		someOrdering(sides, func(o results.Ordering) bool { return scriptOf(o) != "" }))
	return terms
}

func timerLegend(sides []side) []remark {
	var terms glossary
	terms.define("firing", "an interval has a row for each stretch of firings that the model gives one delay.",
		someDelay(sides, func(d results.Delay) bool { return d.Firings.From > 0 }))
	terms.define("n +m", "the figures are those of n delays; m more came from runs that took another schedule.",
		someDelay(sides, func(d results.Delay) bool { return d.Measured != nil && d.OtherSamples > 0 }))
	terms.define("inconclusive timer", "too few or too noisy samples to judge its delay. That is no failure.", someDelay(sides, isInconclusive))
	return terms
}
