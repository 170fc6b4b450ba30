package models

import (
	"context"
	"iter"
	"math/rand/v2"

	"evbench/models/internal/execution"
	"evbench/models/internal/search"
)

// A schedule is one execution, with the plan that repeats it.
type schedule struct {
	execution.Outcome
	plan execution.Plan
	// least is the cost of the branch that it took. No later schedule assumes less.
	least search.Cost
	// last says that no other is left.
	last bool
}

// variedAfter executions, a search may well not finish. From then on every other one takes its choices at
// random, so that the orderings that it does find differ early as well as late. It leaves nothing out.
const variedAfter = 200

// schedules runs the feasible paths under a plan until ctx is done: those that assume the least first, and then mostly by stall.
func (p *Predictor) schedules(ctx context.Context, plan execution.Plan) iter.Seq[schedule] {
	return func(yield func(schedule) bool) {
		vm := p.loop.Realm().VM
		vm.Cancel = ctx.Done()
		defer func() { vm.Cancel = nil }()
		waiting := search.NewFrontier()
		var taken search.Branch
		var course execution.Course
		if !plan.Unpruned && !plan.Unreduced {
			course.Trail = &execution.Trail{}
			if plan.Guide == nil {
				course.History = search.NewHistory()
			}
		}
		dice := rand.New(rand.NewPCG(0, 0))
		timed := plan.Guide != nil && len(plan.Guide.Marks) > 0
		for executions, effort := 1, 0; ctx.Err() == nil; executions++ {
			ran := schedule{Outcome: execution.Explore(p.loop, plan, course), plan: plan, least: taken.Cost}
			ran.plan.Path, ran.last = ran.Path, waiting.Len()+len(ran.Branches) == 0
			if !yield(ran) {
				return
			}
			for _, branch := range ran.Branches {
				if timed {
					branch.Cost = search.Cost{} // the trial's timestamps choose, so the latest choice is mended first
				}
				waiting.Add(branch)
			}
			if waiting.Len() == 0 {
				return
			}
			effort += ran.Effort
			if long := executions > variedAfter || effort > maxEffort/4; long && executions%2 == 0 && plan.Guide == nil {
				taken, course.Dice = waiting.Earliest(), dice
			} else {
				taken, course.Dice = waiting.Cheapest(), nil
			}
			plan.Path, course.Surprises = taken.Path(), taken.Surprises
		}
	}
}
