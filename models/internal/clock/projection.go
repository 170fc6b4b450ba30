package clock

import (
	"math"
	"slices"
	"time"

	"evbench/models/internal/digest"
)

// What a path can still do depends on its past only through the instants that the loop still holds. So two clocks are
// compared by their projections onto those, as the zones of timed automata are: how far apart each two must be, how far
// apart they are in the cheapest solution, and how much further they can move without stall.

// Live is the instants that a loop still holds.
type Live struct {
	// Deadlines are those that a later reading may have to come before.
	Deadlines []Instant
	// Moments are the rest, such as when a request was made. One that is the present in the cheapest solution
	// is at its best: whatever waits for it is ready, and nothing is overdue.
	Moments []Instant
}

// Cost is the time lost so far, with none of it forgiven.
func (c *Clock) Cost() time.Duration {
	c.Stall()
	return c.lost
}

// Project adds the projection to a digest. It reports false where something that can move for free lies between the instants.
func (c *Clock) Project(live Live, sum *digest.Digest) bool {
	now := c.Now()
	kept := []int32{now.point}
	keep := func(i Instant) {
		if !slices.Contains(kept, i.point) {
			kept = append(kept, i.point)
		}
		sum.Int(slices.Index(kept, i.point), int(i.offset), int(c.Time(i)))
	}
	keep(now)
	for _, deadline := range live.Deadlines {
		keep(deadline)
	}
	for _, moment := range live.Moments {
		if c.Time(moment) != c.Time(now) {
			keep(moment)
		} else {
			sum.Int(-1)
		}
	}
	if len(kept) == 1 {
		return true
	}
	oldest := slices.Min(kept)
	if c.hasShortWaits || slices.ContainsFunc(c.points[oldest:], func(p point) bool { return p.free }) {
		return false
	}
	overdue := c.overdueReadings()
	for _, from := range kept {
		least, free := c.leastFrom(from), c.freeFrom(from, overdue)
		for _, to := range kept {
			sum.Int(int(least[to]), int(free[to]))
		}
		for _, moment := range live.Moments {
			sum.Int(int(free[moment.point]))
		}
	}
	return true
}

// leastFrom is how long after one point each other must be, by the longest chain of constraints.
func (c *Clock) leastFrom(from int32) []time.Duration {
	const unrelated = time.Duration(math.MinInt64)
	after := slices.Repeat([]time.Duration{unrelated}, len(c.points))
	after[from] = 0
	for changed := true; changed; {
		changed = false
		c.Effort += len(c.points) + len(c.bounds)
		follows := func(to int, earlier Instant) {
			if after[earlier.point] != unrelated && at(earlier, after) > after[to] {
				after[to], changed = at(earlier, after), true
			}
		}
		for i := 1; i < len(c.points); i++ {
			p := &c.points[i]
			follows(i, p.deadline)
			if !p.free {
				follows(i, Instant{p.previous, p.spent})
			}
			for b := p.firstBound; b >= 0; b = c.bounds[b].next {
				follows(i, c.bounds[b].from)
			}
		}
	}
	return after
}

// overdueReadings is above 0 for each reading that something was overdue at, so that its slack is not free.
func (c *Clock) overdueReadings() []int {
	c.Effort += len(c.points) + len(c.spans)
	overdue := make([]int, len(c.points)+1)
	for _, s := range c.spans {
		if s.from.point < s.to.point && c.Time(s.from) <= c.Time(s.to) {
			overdue[s.from.point+1]++
			overdue[s.to.point+1]--
		}
	}
	for i := range c.points {
		overdue[i+1] += overdue[i]
	}
	return overdue
}

// freeFrom is how much later each reading after one point can be by slack alone.
func (c *Clock) freeFrom(from int32, overdue []int) []time.Duration {
	latest := slices.Clone(c.times)
	for i := int(from) + 1; i < len(c.points); i++ {
		p := c.points[i]
		if overdue[i] > 0 {
			p.slack = 0
		}
		latest[i] = max(latest[i], c.onTime(&p, latest))
	}
	for i := range latest {
		latest[i] -= c.times[i]
	}
	return latest
}
