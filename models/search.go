package models

import (
	"container/heap"
	"context"
	"iter"

	"evbench/models/internal/execution"
)

// A schedule is one execution, with the plan that repeats it.
type schedule struct {
	execution.Outcome
	plan execution.Plan
	// surprises counts the choices at which a cold run usually goes the other way.
	surprises int
}

// schedules runs every feasible path under a plan, least stall first, until ctx is done.
func (p *Predictor) schedules(ctx context.Context, plan execution.Plan) iter.Seq[schedule] {
	return func(yield func(schedule) bool) {
		var waiting frontier
		for surprises := 0; ctx.Err() == nil; {
			ran := schedule{execution.Run(p.loop, plan), plan, surprises}
			ran.plan.Path = ran.Path
			if !yield(ran) {
				return
			}
			for _, branch := range ran.Branches {
				heap.Push(&waiting, unexplored{branch, surprises + 1})
			}
			if len(waiting) == 0 {
				return
			}
			next := heap.Pop(&waiting).(unexplored)
			plan.Path, surprises = next.Path(), next.surprises
		}
	}
}

type unexplored struct {
	execution.Branch
	surprises int
}

// frontier is a heap. Among equal stalls the deepest branch comes first, which
// keeps it small and lets a guided search mend its latest choice.
type frontier []unexplored

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }

func (f frontier) Less(i, j int) bool {
	if f[i].Stall != f[j].Stall {
		return f[i].Stall < f[j].Stall
	}
	return f[i].Depth() > f[j].Depth()
}

func (f *frontier) Push(item any) { *f = append(*f, item.(unexplored)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
