package models

import (
	"context"
	"time"

	"evbench/models/internal/execution"
	"evbench/results"
)

// maxAlternativesEffort takes about a fifth of a second, and alternativesKept bounds the traces of one ordering.
const maxAlternativesEffort, alternativesKept = 200_000, 64

// Alternatives traces further schedules that print each of some orderings, least stall first.
// What all of one ordering's have in common, and another's lack, is the cause of their difference.
func (p *Predictor) Alternatives(ctx context.Context, orderings []*Ordering) [][]*results.Trace {
	traces, index := make([][]*results.Trace, len(orderings)), map[string]int{}
	plan := execution.Plan{Horizon: orderings[0].plan.Horizon, Unreduced: true}
	for i, ordering := range orderings {
		index[ordering.Key()], plan.Budget = i, max(plan.Budget, min(ordering.plan.Budget, ordering.Stall+time.Second))
	}
	effort := 0
	for s := range p.schedules(ctx, plan) {
		effort += s.Effort
		if effort > maxAlternativesEffort {
			break
		}
		if s.Ending != execution.Finished {
			continue
		}
		found := p.orderingOf(s)
		if i, wanted := index[found.Key()]; wanted && len(traces[i]) < alternativesKept {
			trace, _ := p.Witness(&found)
			traces[i], effort = append(traces[i], trace), effort+s.Effort
		}
	}
	return traces
}

// LinesWithout counts the lines at the start of an ordering that stay as they are if one of its tasks is not run.
// It gives one more than there are if the exit code stays too. The effort is in units of about a microsecond.
func (p *Predictor) LinesWithout(ordering *Ordering, task int) (lines, effort int) {
	plan := ordering.plan
	plan.Muted = task
	outcome := execution.Run(p.loop, plan)
	for lines < min(len(outcome.Lines), len(ordering.Lines)) && outcome.Lines[lines].Text == ordering.Lines[lines] {
		lines++
	}
	if lines == len(outcome.Lines) && lines == len(ordering.Lines) && outcome.Exit == ordering.Exit {
		lines++
	}
	return lines, outcome.Effort
}
