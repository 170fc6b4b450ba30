package harness

import (
	"context"
	"slices"

	"evbench/harness/internal/compare"
	"evbench/reports/explain"
	"evbench/results"
)

// trace keeps the model's account of the orderings that reports will show, with
// each broken claim's counter-example, and finds the races between them. It needs the predictor open.
func (j *job) trace(ctx context.Context, wanted func(number int, seen bool) bool) {
	if wanted == nil || !wanted(1, true) {
		j.comparison.Trace(nil)
		return
	}
	claims := j.result(compare.Test{}).Claims
	j.comparison.Trace(func(number int, seen bool) bool {
		return wanted(number, seen) || slices.ContainsFunc(claims, func(c results.Claim) bool { return c.Ordering == number || c.Nearest == number })
	})
	experiments := j.comparison.Experiments(ctx)
	result := j.result(compare.Test{})
	for _, rivals := range explain.Rivals(result) {
		if race, found := explain.Decide(result, rivals[0], rivals[1], experiments); found {
			j.races = append(j.races, race)
		}
	}
}
