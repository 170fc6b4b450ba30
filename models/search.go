package models

import (
	"cmp"
	"container/heap"
	"context"
	"iter"

	"evbench/models/internal/execution"
	"evbench/models/internal/search"
)

// A schedule is one execution, with the plan that repeats it.
type schedule struct {
	execution.Outcome
	plan execution.Plan
	// surprises counts the choices at which a cold run usually goes the other way.
	surprises int
	// least is the cost of the branch that it took. No later schedule assumes less.
	least search.Cost
}

// schedules runs every feasible path under a plan until ctx is done: those that assume the least first, and then by stall.
func (p *Predictor) schedules(ctx context.Context, plan execution.Plan) iter.Seq[schedule] {
	return func(yield func(schedule) bool) {
		vm := p.loop.Realm().VM
		vm.Cancel = ctx.Done()
		defer func() { vm.Cancel = nil }()
		var waiting frontier
		timed := plan.Guide != nil && len(plan.Guide.Marks) > 0
		for surprises, least := 0, (search.Cost{}); ctx.Err() == nil; {
			ran := schedule{Outcome: execution.Run(p.loop, plan), plan: plan, surprises: surprises, least: least}
			ran.plan.Path = ran.Path
			if !yield(ran) {
				return
			}
			for _, branch := range ran.Branches {
				if timed {
					branch.Cost = search.Cost{} // the trial's timestamps choose, so the latest choice is mended first
				}
				heap.Push(&waiting, unexplored{branch, surprises + 1})
			}
			if len(waiting) == 0 {
				return
			}
			next := heap.Pop(&waiting).(unexplored)
			plan.Path, surprises, least = next.Path(), next.surprises, next.Cost
		}
	}
}

type unexplored struct {
	search.Branch
	surprises int
}

// frontier is a heap. Among equal costs the deepest branch comes first, which
// keeps it small and lets a guided search mend its latest choice.
type frontier []unexplored

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }

func (f frontier) Less(i, j int) bool {
	a, b := &f[i], &f[j]
	return cmp.Or(a.Rare-b.Rare, a.Assumed-b.Assumed, cmp.Compare(a.Stall, b.Stall), b.Depth()-a.Depth()) < 0
}

func (f *frontier) Push(item any) { *f = append(*f, item.(unexplored)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
