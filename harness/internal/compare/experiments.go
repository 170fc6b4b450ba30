package compare

import (
	"context"
	"sync"

	"evbench/models"
	"evbench/results"
)

// maxMutingEffort takes about a fifth of a second.
const maxMutingEffort = 200_000

// Experiments run the model again, to find out which callbacks decide between orderings. They need the predictor open.
type Experiments struct {
	comparison   *Comparison
	alternatives func() map[int][]*results.Trace
	// unchanged holds, by ordering and task, the lines that do not need the task.
	unchanged map[[2]int]int
	effort    int
}

// Experiments prepares them, on the orderings that have traces.
func (c *Comparison) Experiments(ctx context.Context) *Experiments {
	return &Experiments{comparison: c, unchanged: map[[2]int]int{}, alternatives: sync.OnceValue(func() map[int][]*results.Trace {
		var numbers []int
		var traced []*models.Ordering
		for i, e := range c.entries {
			if e.trace != nil {
				numbers, traced = append(numbers, i+1), append(traced, &e.Ordering)
			}
		}
		found := map[int][]*results.Trace{}
		for i, traces := range c.predictor.Alternatives(ctx, traced) {
			found[numbers[i]] = traces
		}
		return found
	})}
}

// Alternatives gives further schedules of an ordering.
func (e *Experiments) Alternatives(number int) []*results.Trace { return e.alternatives()[number] }

// Affects reports whether an ordering's output, up to and with one line, changes if a step is not run. When in doubt, it does.
func (e *Experiments) Affects(number int, step results.Step, line int) bool {
	key := [2]int{number, step.Task}
	if _, known := e.unchanged[key]; !known && step.Task > 0 && e.effort < maxMutingEffort {
		lines, effort := e.comparison.predictor.LinesWithout(&e.comparison.entries[number-1].Ordering, step.Task)
		e.unchanged[key], e.effort = lines, e.effort+effort
	}
	return e.unchanged[key] <= line
}
