package reports

import (
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// legend explains the terms that these programs' tables use, and no others.
func legend(programs []*program) []remark {
	var sides []side
	for _, p := range programs {
		sides = append(sides, p.sides...)
	}
	someOrdering := func(test func(results.Ordering) bool) bool {
		return slices.ContainsFunc(sides, func(s side) bool { return slices.ContainsFunc(s.Orderings, test) })
	}
	someDelay := func(test func(results.Delay) bool) bool {
		return slices.ContainsFunc(sides, func(s side) bool { return slices.ContainsFunc(s.Delays, test) })
	}
	var terms []remark
	define := func(term, meaning string, used bool) {
		if used {
			terms = append(terms, remarkOf(display.Plain, term, meaning))
		}
	}
	define("seen k/n (a–b%)", "k of n fresh runs printed that order, so its frequency is a to b% (95% confidence).",
		someOrdering(func(o results.Ordering) bool { return o.Sightings != nil && o.Observed > 0 }))
	define("under x%", "no fresh run printed it, so it is rarer than that (95% confidence). That is no failure.",
		someOrdering(func(o results.Ordering) bool { return o.Sightings != nil && o.Observed == 0 }))
	define("stall", "time that the OS, garbage collection, slow code or slow I/O must take for that order to happen.",
		someOrdering(func(o results.Ordering) bool { return o.StallMS > 0 }))
	define("stress, steered", "runs with pauses put in, at random or where the model says; counted apart.",
		someOrdering(func(o results.Ordering) bool { return o.Sightings != nil && o.Stressed+o.Steered > 0 }))
	define(display.VariableOpen+"…"+display.VariableClose, "a measurement, or other text that varies from run to run and is no part of the order.",
		someOrdering(func(o results.Ordering) bool {
			return slices.ContainsFunc(o.WithStderr().Variable, func(span results.Span) bool { return !span.Kind.Decides() })
		}))
	define("= and ≠", "every runtime or model has that order, or only some do.",
		slices.ContainsFunc(programs, func(p *program) bool { return len(p.sides) > 1 && len(p.rows) > 0 }))
	define("n +m", "the figures are those of n delays; m more came from runs that took another schedule.",
		someDelay(func(d results.Delay) bool { return d.Measured != nil && d.OtherSamples > 0 }))
	define("inconclusive timer", "too few or too noisy samples to judge its delay. That is no failure.", someDelay(isInconclusive))
	return terms
}
