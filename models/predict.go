package models

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/results"
	"evbench/timeline"
)

// Bounds on a search. They count work and not time, so a result is the same on every machine.
const (
	// MaxOrderings is the most that one prediction lists.
	MaxOrderings = 2000
	// maxLines bounds the lines of all orderings together.
	maxLines = 2_000_000
	// maxEffort takes about three seconds.
	maxEffort = 3_500_000
	// MaxCallbacks from the loop mark a program that does not end.
	MaxCallbacks = execution.MaxTasks
	// Horizon is the number of tasks over which a program that does not end is predicted.
	Horizon = 300
	// Samples is the number of seeds tried on a program that calls Math.random.
	Samples = 20
)

// A Prediction is every ordering within a stall, least stall first.
type Prediction struct {
	Orderings []Ordering
	// Bound names the limit that stopped the search, and is empty if none did.
	Bound string
	// Stuck says that the limit was on a single execution, so no search can do better.
	Stuck bool
	// SpeedBound says that what the program does depends on how fast the machine runs it.
	SpeedBound bool
	// Endless and Sampled each mean that the set is partial by the program's nature.
	Endless, Sampled bool
	// Exhaustive says that the set is complete, and that no stall of any length adds to it.
	Exhaustive bool
	// CountsStderr says that what the program itself writes to stderr is a part of each ordering.
	CountsStderr bool
	// AssumedLeftOut says that the search stopped among the schedules that make an assumption, and
	// LikelyLeftOut that orderings which real runs often print are probably missing for that reason.
	AssumedLeftOut, LikelyLeftOut bool
	Missing                       *results.MissingAPI
	Notes                         []string
	Effects                       timeline.Effects
}

// Complete reports whether the set holds every ordering.
func (p *Prediction) Complete() bool {
	return p.Bound == "" && !p.Endless && !p.Sampled && !p.LikelyLeftOut && p.Missing == nil
}

// A gathering is a prediction being made.
type gathering struct {
	Prediction
	predictor       *Predictor
	err             error
	index           map[string]int
	effort, lines   int
	readClock, spun bool
	// maxEffort bounds the effort.
	maxEffort int
	// open says that a longer stall or another machine might give more orderings.
	open    bool
	assumed assumedSearch
}

// Predict lists the orderings that need at most the given stall.
func (p *Predictor) Predict(ctx context.Context, stall time.Duration) (*Prediction, error) {
	plan := execution.Plan{Budget: stall, Horizon: execution.MaxTasks}
	g := p.gather(ctx, plan, maxEffort)
	if g.Endless {
		plan.Horizon = Horizon
		g = p.gather(ctx, plan, maxEffort)
		g.note(fmt.Sprintf("The program does not end, so it is compared up to a horizon: its first %d callbacks at most.", Horizon))
	}
	if g.Sampled {
		g.note(fmt.Sprintf("The program calls Math.random, so the list is a sample from %d seeds.", Samples))
	}
	if g.Missing != nil {
		g.Orderings = nil
	}
	return g.conclude(), cmp.Or(ctx.Err(), g.err)
}

func (g *gathering) conclude() *Prediction {
	slices.SortStableFunc(g.Orderings, func(a, b Ordering) int { return a.compare(&b) })
	g.Exhaustive = g.Complete() && !g.open && !g.AssumedLeftOut
	// A copy, so that keeping it does not keep the predictor and the index too.
	return new(g.Prediction)
}

func (p *Predictor) gather(ctx context.Context, plan execution.Plan, maxEffort int) *gathering {
	g := &gathering{predictor: p, maxEffort: maxEffort, index: map[string]int{}}
	g.Notes, g.CountsStderr = slices.Clone(p.notes), p.loop.Realm().CountsStderr
	if !g.search(ctx, plan) {
		return g
	}
	for plan.Seed = 1; g.Sampled && plan.Seed < Samples; plan.Seed++ {
		if !g.search(ctx, plan) {
			return g
		}
	}
	if g.spun && len(g.Orderings) > 0 && g.dependsOnSpeed() {
		g.Bound, g.SpeedBound = "what the program does depends on how many turns of a timed loop the machine manages", true
	} else if g.readClock && !g.Sampled && len(g.Orderings) > 0 {
		plan.Seed = 0
		g.skew(ctx, plan)
	}
	return g
}

// placeRefusal finds a line for a refusal that came while none of the program was running. That takes a trace.
func (p *Predictor) placeRefusal(s schedule) *results.MissingAPI {
	if s.Missing.Line > 0 {
		return s.Missing
	}
	s.plan.Detailed = true
	return cmp.Or(execution.Run(p.loop, s.plan).Missing, s.Missing)
}

// search adds the orderings of one plan, and reports whether to go on.
func (g *gathering) search(ctx context.Context, plan execution.Plan) bool {
	for s := range g.predictor.schedules(ctx, plan) {
		if s.least.Assumed > 0 && !g.admitsAssumed(s) {
			return true
		}
		g.absorb(&s.Outcome)
		switch s.Ending {
		case execution.Failed:
			g.err = s.Err
			return false
		case execution.Unmodelled:
			g.Missing = g.predictor.placeRefusal(s)
			return false
		case execution.PastHorizon:
			g.Endless = true
			if plan.Horizon > Horizon {
				return false
			}
			g.add(s)
		case execution.Finished:
			g.add(s)
		case execution.Abandoned:
		default:
			g.Bound, g.Stuck = limitReached(s.Ending), true
			s.Lines = s.Lines[:min(len(s.Lines), Horizon)]
			s.ReadClock, s.ReadStack = false, false // or the limit would be run into again for each distortion
			g.add(s)
			return false
		}
		g.Bound = g.exceeded(s.last)
		if s.Effort > 2*maxEffort && !s.last {
			g.Bound, g.Stuck = "one run of the program takes the model longer than a whole search may", true
		}
		if s.LoopSpun && s.Ending == execution.Finished {
			g.Bound = "the loop turns without blocking until a timer is due, and how often depends on the machine"
		}
		if g.Bound != "" {
			return false
		}
	}
	return true
}

func (g *gathering) absorb(outcome *execution.Outcome) {
	if g.effort == 0 {
		// An execution has limits of its own. A slow first one leaves room for others, which mostly resume it.
		g.effort = min(outcome.Effort, maxEffort/4)
	} else {
		g.effort += outcome.Effort
	}
	// What a program does with the time that it reads is only sampled.
	g.open = g.open || outcome.OverBudget || outcome.ReadClock || outcome.AssumedSpeed
	g.Sampled = g.Sampled || outcome.Drew
	g.readClock, g.spun = g.readClock || outcome.ReadClock, g.spun || outcome.Spun
	g.Effects.WritesFiles = g.Effects.WritesFiles || outcome.Effects.WritesFiles
	g.Effects.LeavesFiles = g.Effects.LeavesFiles || outcome.Effects.LeavesFiles
	g.Effects.FixedPort = g.Effects.FixedPort || outcome.Effects.FixedPort
	for _, note := range outcome.Notes {
		g.note(note)
	}
}

func (g *gathering) note(note string) {
	if !slices.Contains(g.Notes, note) {
		g.Notes = append(g.Notes, note)
	}
}

func (g *gathering) add(s schedule) {
	ordering := g.predictor.orderingOf(s)
	key := ordering.Key()
	at, known := g.index[key]
	switch {
	case !known:
		g.index[key] = len(g.Orderings)
		g.Orderings = append(g.Orderings, ordering)
		g.lines += len(ordering.Lines)
	case ordering.compare(&g.Orderings[at]) < 0:
		g.Orderings[at] = ordering
	}
}

func (g *gathering) exceeded(finished bool) string {
	switch {
	case len(g.Orderings) > MaxOrderings:
		g.Orderings = g.Orderings[:MaxOrderings]
		return fmt.Sprintf("the search stopped at its limit of %d orderings", MaxOrderings)
	case g.lines > maxLines:
		return fmt.Sprintf("the search stopped at its limit of %d lines over all orderings", maxLines)
	case g.effort > g.maxEffort && (!finished || g.effort > 2*g.maxEffort):
		return "the search stopped at its limit of about three seconds of work; a smaller --stall shortens it"
	}
	return ""
}

func limitReached(ending execution.Ending) string {
	switch ending {
	case execution.OutOfMemory:
		return fmt.Sprintf("the program passed the model's memory limit of %d MB", engine.HeapLimit>>20)
	case execution.OutOfJobs:
		return fmt.Sprintf("the program passed the model's limit of %d ticks and microtasks, so it may never let the loop turn", execution.MaxJobs)
	case execution.Flooded:
		return fmt.Sprintf("the program passed the limit of %d MB of output", execution.MaxOutputBytes>>20)
	}
	return fmt.Sprintf("the program passed the model's limit of %d million steps of JavaScript, or as much work inside built-ins, as an endless loop, a runaway regular expression or a long computation does", execution.MaxWork/100)
}
