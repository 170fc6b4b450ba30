package models

import (
	"context"
	"time"

	"evbench/models/internal/execution"
	"evbench/models/internal/readings"
)

// longestSkew is the most by which a program is shown its clocks late.
const longestSkew = time.Minute

// skewsUpTo goes by whole milliseconds, and then by tenths of the way so far.
func skewsUpTo(latest time.Duration) (skews []time.Duration) {
	for skew := time.Millisecond; skew < latest; skew += max(time.Millisecond, (skew / 10).Truncate(time.Millisecond)) {
		skews = append(skews, skew)
	}
	return append(skews, latest)
}

// skew covers a program that branches on what it reads from the clock. A search
// shows it the earliest times, so it is searched again with each later time that makes a difference.
func (g *gathering) skew(ctx context.Context, plan execution.Plan) {
	p, stall := g.predictor, plan.Budget
	forgiven := p.loop.Realm().Scale.Forgiven
	usual := g.Orderings[0]
	keyWith := func(distortion readings.Distortion) string {
		skewed := usual.plan
		skewed.Distortion = distortion
		ordering := p.orderingOf(schedule{Outcome: execution.Run(p.loop, skewed), plan: skewed})
		return ordering.Key()
	}
	seen := map[string]bool{usual.Key(): true}
	// The program's own code takes time, at no stall.
	for _, pace := range []readings.Pace{readings.Typical, readings.Slowest} {
		paced := plan
		paced.Distortion.Pace = pace
		key := keyWith(paced.Distortion)
		if !seen[key] && !g.search(ctx, paced) {
			return
		}
		seen[key] = true
	}
	keyUnder := func(skew time.Duration) string { return keyWith(readings.Distortion{Skew: skew}) }
	// Where the loop counts whole milliseconds, a timer can also seem one early.
	skews := []time.Duration{-forgiven}
	if latest := min(stall, longestSkew) + forgiven; keyUnder(latest) != usual.Key() {
		skews = append(skews, skewsUpTo(latest)...)
	}
	// visit searches with a skew, and first with those between it and the last that give yet other orderings.
	var visit func(last time.Duration, lastKey string, skew time.Duration, key string) bool
	visit = func(last time.Duration, lastKey string, skew time.Duration, key string) bool {
		if middle := ((last + skew) / 2).Truncate(time.Millisecond); key != lastKey && 0 < last && last < middle {
			middleKey := keyUnder(middle)
			return visit(last, lastKey, middle, middleKey) && visit(middle, middleKey, skew, key)
		}
		plan.Distortion.Skew, plan.Budget = skew, stall-max(skew-forgiven, 0)
		known := seen[key]
		seen[key] = true
		return known || g.search(ctx, plan)
	}
	last, lastKey := time.Duration(0), usual.Key()
	for _, skew := range skews {
		key := keyUnder(skew)
		if !visit(last, lastKey, skew, key) {
			return
		}
		last, lastKey = skew, key
	}
}

// dependsOnSpeed tells a plain busy-wait from a loop that does work against a
// deadline, by letting the usual schedule's timed loops turn far more often.
func (g *gathering) dependsOnSpeed() bool {
	p, usual := g.predictor, g.Orderings[0]
	frozen := usual.plan
	frozen.Distortion.FreezesWaits = true
	before, after := execution.Run(p.loop, usual.plan), execution.Run(p.loop, frozen)
	ordering := p.orderingOf(schedule{Outcome: after, plan: frozen})
	return before.Tasks != after.Tasks || !before.Drew && ordering.Key() != usual.Key()
}
