package clock

import (
	"cmp"
	"slices"
	"time"
)

// maxImprovements bounds the improvement of one solution.
const maxImprovements = 8

// A delay is an extra lower bound, tried in the hope of a cheaper solution.
type delay struct {
	point int32
	to    time.Duration
}

// solve finds a cheap solution. Busy-waits keep their nominal length unless
// shortening them saves stall.
func (c *Clock) solve() {
	var best []time.Duration
	if c.pinned {
		best = c.least(true, nil)
	} else {
		best, c.lost = c.cheapest(false)
		if c.hasShortWaits && (best == nil || c.lost > c.scale.Forgiven) {
			if short, lost := c.cheapest(true); short != nil && (best == nil || lost < c.lost) {
				best, c.lost = short, lost
			}
		}
		c.lostIsStale = false
	}
	c.broken = best == nil
	if !c.broken {
		c.times = best
	}
}

// cheapest starts from the least solution, which stalls as late as it can. That
// is not always the least stall: one earlier stall can stand in for several
// later ones, and a free point moves for nothing.
func (c *Clock) cheapest(short bool) (times []time.Duration, lost time.Duration) {
	times = c.least(short, nil)
	if times == nil {
		return nil, 0
	}
	lost = c.lostTime(times)
	var delays []delay
	improves := func(more ...delay) bool {
		if len(more) == 0 {
			return false
		}
		tried := c.least(short, append(delays, more...))
		if tried == nil {
			return false
		}
		less := c.lostTime(tried)
		if less >= lost {
			return false
		}
		times, lost, delays = tried, less, append(delays, more...)
		return true
	}
	for round := 0; round < maxImprovements && lost > c.scale.Forgiven; round++ {
		if c.hasSlack && improves(c.useSlack(times)...) {
			continue
		}
		if !slices.ContainsFunc(c.earlierStalls(times), func(d delay) bool { return improves(d) }) {
			break
		}
	}
	return times, lost
}

// earlierStalls proposes to move each stall back along the chain of causes that led to
// it: to a free point, or to where that chain meets another stall's.
func (c *Clock) earlierStalls(times []time.Duration) []delay {
	delays := c.postponements(times)
	var owed map[int32]time.Duration
	for i := range c.points {
		stall := times[i] - c.onTime(&c.points[i], times)
		if c.points[i].free || stall <= 0 {
			continue
		}
		if owed == nil {
			owed = map[int32]time.Duration{}
		}
		for cause, frees := int32(i), 0; cause != 0; cause = c.cause(&c.points[cause], times, stall) {
			if other, met := owed[cause]; met {
				delays = append(delays, delay{cause, times[cause] + min(stall, other)})
				break
			}
			owed[cause] = stall
			awaited := c.points[cause].deadline
			if free := &c.points[awaited.point]; free.free && frees < 3 {
				if to := min(times[cause]+inherited(cause, i, stall)-awaited.offset, at(free.latest, times)); to > times[awaited.point] {
					frees++
					delays = append(delays, delay{awaited.point, to})
				}
			}
		}
	}
	return delays
}

// postponements proposes to move free points that are overdue, the furthest move first.
func (c *Clock) postponements(times []time.Duration) []delay {
	var delays []delay
	for _, s := range c.spans {
		free, to := &c.points[s.from.point], at(s.to, times)-s.from.offset
		for _, to := range [...]time.Duration{to, min(to, at(free.latest, times))} {
			if free.free && to > times[s.from.point] {
				delays = append(delays, delay{s.from.point, to})
			}
		}
	}
	slices.SortFunc(delays, func(a, b delay) int { return cmp.Or(cmp.Compare(b.to, a.to), cmp.Compare(a.point, b.point)) })
	delays = slices.Compact(delays)
	return delays[:min(len(delays), maxImprovements)]
}

// cause is the furthest point back that would move p if it were later by stall.
func (c *Clock) cause(p *point, times []time.Duration, stall time.Duration) int32 {
	if p.free || p.deadline.point != 0 && at(p.deadline, times)+stall > times[p.previous]+p.spent {
		return p.deadline.point
	}
	return p.previous
}

// least is the earliest time of every point, or nil if the constraints contradict each other.
func (c *Clock) least(short bool, delays []delay) []time.Duration {
	times := make([]time.Duration, len(c.points), len(c.points)+8)
	for _, l := range delays {
		times[l.point] = max(times[l.point], l.to)
	}
	// One pass settles every bound that points forwards. A chain of causes uses
	// each backward bound once at most, so more passes than that mean a cycle.
	var backward []int32
	for pass := 0; pass <= len(backward)+2; pass++ {
		c.Effort += len(c.points) + len(c.bounds)
		changed := false
		for i := range c.points {
			p := &c.points[i]
			earliest, decisive := max(times[i], c.earliest(p, times, short)), int32(-1)
			for b := p.firstBound; b >= 0; b = c.bounds[b].next {
				if from := at(c.bounds[b].from, times); from > earliest {
					earliest, decisive = from, b
				}
			}
			if earliest > p.window.latest && (c.pinned || i == 0) {
				return nil
			}
			if decisive >= 0 && int(c.bounds[decisive].from.point) >= i && !slices.Contains(backward, decisive) {
				backward = append(backward, decisive)
			}
			changed = changed || earliest != times[i]
			times[i] = earliest
		}
		if !changed {
			return times
		}
	}
	return nil
}

func at(i Instant, times []time.Duration) time.Duration { return times[i.point] + i.offset }

// earliest is when p could be, leaving out the bounds on it.
func (c *Clock) earliest(p *point, times []time.Duration, short bool) time.Duration {
	earliest := at(p.deadline, times)
	switch {
	case p.free:
	case short:
		earliest = max(earliest, times[p.previous]+p.shortest)
	default:
		earliest = max(earliest, times[p.previous]+p.spent)
	}
	if c.pinned {
		earliest = max(earliest, p.window.earliest)
	}
	return earliest
}

// onTime is the latest that a reading can be with no stall.
func (c *Clock) onTime(p *point, times []time.Duration) time.Duration {
	return max(times[p.previous]+p.spent+p.slack, p.wake(times))
}

// wake is when a blocked loop should have woken.
func (p *point) wake(times []time.Duration) time.Duration {
	wake := at(p.deadline, times)
	for _, rival := range p.rivals {
		wake = min(wake, at(rival, times))
	}
	return wake
}

// Lost is the stall that falls on the readings from first up to last, which is left out.
func (c *Clock) Lost(first, last int) (lost time.Duration) {
	for i := first; i < last; i++ {
		if p := &c.points[i]; !p.free {
			lost += max(c.times[i]-c.onTime(p, c.times), 0)
		}
	}
	return lost
}

// lostTime measures the time during which anything at all was late.
func (c *Clock) lostTime(times []time.Duration) (lost time.Duration) {
	c.Effort += len(c.points) + len(c.spans)
	late := make([]window, 0, 16)
	for i := range c.points {
		if p := &c.points[i]; !p.free {
			if from := c.onTime(p, times); from < times[i] {
				late = append(late, window{from, times[i]})
			}
		}
	}
	for _, s := range c.spans {
		if from, to := at(s.from, times), at(s.to, times); from < to {
			late = append(late, window{from, to})
		}
	}
	slices.SortFunc(late, func(a, b window) int { return cmp.Compare(a.earliest, b.earliest) })
	var counted time.Duration
	for _, w := range late {
		lost += max(w.latest-max(w.earliest, counted), 0)
		counted = max(counted, w.latest)
	}
	return lost
}

// inherited is how much later a cause must be to take over the stall of a point.
func inherited(cause int32, stalled int, stall time.Duration) time.Duration {
	if int(cause) == stalled {
		return 0
	}
	return stall
}
