package models

import (
	"context"
	"iter"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

// maxWiderEffort, for all the searches of Wider together, takes under a second.
const maxWiderEffort = maxEffort / 4

// widerStalls grow slowly at first, as the number of orderings can grow fast.
var widerStalls = []time.Duration{30 * time.Millisecond, 100 * time.Millisecond, 300 * time.Millisecond, time.Second, longestSkew, clock.Unlimited}

// Wider yields complete predictions for ever longer stalls beyond the given one, each with a stall up to which
// it lacks no ordering. It stops after one that is Exhaustive, or when the search grows too large.
func (p *Predictor) Wider(ctx context.Context, beyond time.Duration) iter.Seq2[time.Duration, *Prediction] {
	return func(yield func(time.Duration, *Prediction) bool) {
		left := maxWiderEffort
		for _, stall := range widerStalls {
			if stall <= beyond {
				continue
			}
			g := p.gather(ctx, execution.Plan{Budget: stall, Horizon: execution.MaxTasks}, left)
			if !g.Complete() || ctx.Err() != nil || g.err != nil || g.readClock && stall > longestSkew {
				return
			}
			left -= g.effort
			if prediction := g.conclude(); !yield(min(stall, longestSkew), prediction) || prediction.Exhaustive {
				return
			}
		}
	}
}
