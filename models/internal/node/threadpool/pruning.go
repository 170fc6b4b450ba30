package threadpool

import (
	"slices"

	"evbench/models/internal/clock"
)

// A program cannot see any trip of a request but the last. The pruned search therefore makes no choice
// about the others, the hidden trips, and takes each at the first poll that could. If the callback then
// comes a turn late, any one of the trips may be the one that a poll missed, so the cheapest is charged.

// A hiddenTrip was taken by the poll at polled. For that poll to miss it costs the stall since expected.
type hiddenTrip struct {
	expected, polled clock.Instant
	usuallyMissed    bool
}

// HasHiddenTrips reports whether a started request, of those up to a mark, has more than one trip left.
func (p *Pool) HasHiddenTrips(upTo Mark) bool {
	return slices.ContainsFunc(p.Started(), func(r *Request) bool { return r.Trips > 1 && r.QueuedBy(upTo) })
}

// TakeHiddenTrip takes one for each started request up to a mark, and reports whether there was any.
func (p *Pool) TakeHiddenTrip(upTo Mark, now clock.Instant) bool {
	started := p.Started()
	var stay, moved []*Request
	for _, r := range started {
		if r.Trips == 1 || !r.QueuedBy(upTo) {
			stay = append(stay, r)
			continue
		}
		r.hidden = append(r.hidden, hiddenTrip{r.Expected, now, r.usual > p.clock.TypicalNow()})
		p.advance(r, now)
		moved = append(moved, r)
	}
	if len(moved) > 0 {
		// The next trip joins the back of the queue.
		p.requests = slices.Concat(stay, p.requests[len(started):], moved)
		p.letKernelAhead()
	}
	return len(moved) > 0
}

// TakeAllHiddenTrips stands for as many turns of an idle loop as they need.
func (p *Pool) TakeAllHiddenTrips(upTo Mark, now clock.Instant) {
	for p.TakeHiddenTrip(upTo, now) {
	}
}

// cheapestMiss finds the hidden trip that takes the least stall to miss, or gives -1 for the last trip, at this poll.
func (p *Pool) cheapestMiss(r *Request, now clock.Instant) int {
	best, least := -1, p.clock.Time(now)-p.clock.Time(r.Expected)
	for i, trip := range r.hidden {
		if cost := max(p.clock.Time(trip.polled)-p.clock.Time(trip.expected), 0); cost < least {
			best, least = i, cost
		}
	}
	return best
}

// ChargeMiss counts the stall that it takes for the poll at now to miss a request.
func (p *Pool) ChargeMiss(r *Request, now clock.Instant) {
	if i := p.cheapestMiss(r, now); i >= 0 {
		p.clock.Overdue(r.hidden[i].expected, r.hidden[i].polled)
	} else {
		p.clock.Overdue(r.Expected, now)
	}
}

// RecordMiss follows a ChargeMiss that was chosen. If it was a hidden trip that was missed, the last begins only now.
func (p *Pool) RecordMiss(r *Request, now clock.Instant) {
	if i := p.cheapestMiss(r, now); i >= 0 {
		r.hidden, r.Expected = slices.Delete(r.hidden, i, i+1), now
	}
}
