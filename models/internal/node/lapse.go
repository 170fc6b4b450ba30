package node

import (
	"slices"

	"evbench/models/internal/clock"
)

// A lapse is how late a trip through the pool must be for a poll to miss it, which sets its request back a turn.
// Where turns are long, a trip that began just before a poll is far cheaper to miss than the last one.
type lapse struct {
	expected, polled clock.Instant
	// usual says that a cold run does miss it.
	usual bool
}

// cheaperLapse finds the hidden trip that is cheapest to miss, or gives -1 if that is the last, at this poll.
func (l *loop) cheaperLapse(r *request, now clock.Instant) int {
	best, least := -1, l.Clock.Time(now)-l.Clock.Time(r.expected)
	for i, earlier := range r.lapses {
		if cost := max(l.Clock.Time(earlier.polled)-l.Clock.Time(earlier.expected), 0); cost < least {
			best, least = i, cost
		}
	}
	return best
}

// chargeMiss counts the stall that it takes for a poll to miss a request.
func (l *loop) chargeMiss(r *request, now clock.Instant) {
	if i := l.cheaperLapse(r, now); i >= 0 {
		l.Clock.Overdue(r.lapses[i].expected, r.lapses[i].polled)
	} else {
		l.Clock.Overdue(r.expected, now)
	}
}

// spendLapse follows a chargeMiss that was chosen. If an earlier trip was missed, the last begins only now.
func (l *loop) spendLapse(r *request, now clock.Instant) {
	if i := l.cheaperLapse(r, now); i >= 0 {
		r.lapses, r.expected = slices.Delete(r.lapses, i, i+1), now
	}
}

func (l *loop) usuallyMissed(r *request, now clock.Instant) bool {
	i := l.cheaperLapse(r, now)
	return i >= 0 && r.lapses[i].usual
}
