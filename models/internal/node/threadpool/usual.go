package threadpool

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
)

// This file places requests in a typical run. It ranks orderings, and never rules one out.

func (p *Pool) estimate(r *Request) {
	if r.ID == 1 {
		p.clock.Charge(costs.PoolStart)
	}
	r.usual = p.clock.TypicalNow() + costs.PoolTrip + (r.Shortest+r.Longest)/2
}

func (p *Pool) estimateNextTrip(r *Request) {
	r.usual = max(r.usual, p.clock.TypicalNow()) + costs.PoolTrip
}

func (p *Pool) awaitUsualEnd(r *Request) {
	p.clock.AdvanceTypical(max(r.usual-p.clock.TypicalNow(), 0))
}

// UsualEnd is when the request's last trip ends.
func (r *Request) UsualEnd() time.Duration { return r.usual + time.Duration(r.Trips-1)*costs.PoolTrip }

// UsualWakeUp is when the first request wakes the loop, and no earlier than the present.
func (p *Pool) UsualWakeUp() time.Duration {
	first := clock.Unlimited
	for _, r := range p.Started() {
		first = min(first, r.usual)
	}
	return max(first, p.clock.TypicalNow())
}

// UsuallyMissed reports whether a request is a turn behind, because a poll came too soon for one of its hidden trips.
func (p *Pool) UsuallyMissed(r *Request, now clock.Instant) bool {
	i := p.cheapestMiss(r, now)
	return i >= 0 && r.hidden[i].usuallyMissed
}
