package node

import "evbench/models/internal/clock"

// This file says which option a typical run takes. That decides which of two orderings
// with the same stall is listed first. It never adds an ordering or rules one out.

// usualDelivery gives the index of the request that usually finishes next,
// or one past the last if the batch may end and usually does.
func (l *loop) usualDelivery(b *batch, deliveries []delivery, mayEnd bool, timeout *timerList) int {
	first := 0
	for i, d := range deliveries {
		if d.UsualEnd() < deliveries[first].UsualEnd() {
			first = i
		}
	}
	if !mayEnd || len(deliveries) == 0 {
		return first
	}
	pollEnds := l.Clock.TypicalNow()
	if timeout != nil {
		pollEnds = max(pollEnds, l.Clock.Typical(timeout.expiry))
	}
	if r := deliveries[first].Request; r.UsualEnd() > pollEnds || l.pool.UsuallyMissed(r, b.now) {
		return len(deliveries)
	}
	return first
}

func (l *loop) timerUsuallyBeatsPool(expiry clock.Instant) bool {
	return l.Clock.Typical(expiry) <= l.pool.UsualWakeUp()
}
