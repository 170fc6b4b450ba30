// Package clock is symbolic time. Each reading by a loop is a variable, each
// comparison a difference constraint, and the stall of a path is the least time
// that must be lost for all of its constraints to hold.
package clock

import (
	"math"
	"slices"
	"time"
)

// Unlimited is a budget that no path exceeds.
const Unlimited = time.Duration(math.MaxInt64 / 4)

// An Instant is a reading plus a known offset. The zero Instant is the start.
type Instant struct {
	point  int32
	offset time.Duration
}

// Add returns the instant d later.
func (i Instant) Add(d time.Duration) Instant { return Instant{i.point, i.offset + d} }

// Reading numbers the instant's reading, in order of creation.
func (i Instant) Reading() int { return int(i.point) }

// Offset is the time since that reading.
func (i Instant) Offset() time.Duration { return i.offset }

// A point is one variable.
type point struct {
	// A free point may fall anywhere from its deadline to latest at no cost. Any other
	// follows the reading before it, and whatever is not accounted for is stall.
	free     bool
	latest   Instant
	previous int32
	// Busy-waits since the previous reading last from shortest to spent.
	shortest, spent time.Duration
	// slack is how long the code since then may have taken besides.
	slack time.Duration
	// The loop was blocked until deadline, or should have woken at a rival.
	deadline Instant
	rivals   []Instant
	// firstBound heads the list of bounds on this point; -1 if none.
	firstBound       int32
	window           window
	typical, slowest time.Duration
}

// A bound says that a point is no earlier than from.
type bound struct {
	from     Instant
	to, next int32
}

// A span is time during which something was overdue.
type span struct{ from, to Instant }

type window struct{ earliest, latest time.Duration }

var anyTime = window{0, Unlimited}

// A Scale is what distinguishes one runtime's clock from another's.
type Scale struct {
	// Grain is the smallest step that the loop can see.
	Grain time.Duration
	// Forgiven is the stall that comes free, because a tick of the clock may fall anywhere.
	Forgiven time.Duration
}

// A Clock is the time of one path.
type Clock struct {
	// Effort counts the solver's work.
	Effort int
	// OverBudget says that something was found infeasible which a larger budget might allow.
	OverBudget bool

	scale  Scale
	budget time.Duration
	points []point
	bounds []bound
	spans  []span
	// times is the cheapest solution known. Solving replaces the slice and never writes to it.
	times []time.Duration
	state
}

// state is what Possible must put back, besides the lengths of the slices.
type state struct {
	now             int32
	shortest, spent time.Duration
	busy            time.Duration
	// latitude is how far points can move without stall.
	latitude         time.Duration
	hasShortWaits    bool
	slack            time.Duration
	hasSlack         bool
	lost             time.Duration
	lostIsStale      bool
	broken           bool
	pinned           bool
	window           window
	typical, slowest time.Duration
}

// Reset starts a new path whose stall may not exceed budget.
func (c *Clock) Reset(scale Scale, budget time.Duration) {
	c.Effort, c.OverBudget, c.scale, c.budget = 0, false, scale, budget
	c.points = append(c.points[:0], point{firstBound: -1, window: window{0, 0}})
	c.bounds, c.spans, c.times = c.bounds[:0], c.spans[:0], append(c.times[:0], 0)
	c.state = state{window: anyTime}
}

// Now is the present, without a new reading.
func (c *Clock) Now() Instant { return Instant{c.now, c.spent} }

// Read takes a new reading. Stall can only fall between two readings.
func (c *Clock) Read() Instant { return c.Wait(Instant{}) }

// Wait blocks until deadline and takes a reading. Time spent blocked after a
// rival should have woken the loop is stall.
func (c *Clock) Wait(deadline Instant, rivals ...Instant) Instant {
	whole := c.spent.Truncate(c.scale.Grain)
	reading := point{
		previous: c.now, spent: whole, shortest: min(whole, max(c.shortest, 0).Truncate(c.scale.Grain)),
		deadline: deadline, rivals: rivals, firstBound: -1, window: c.window,
	}
	c.spent -= whole
	c.shortest = c.spent
	c.giveSlack(&reading)
	reading.typical = c.waitTypically(deadline)
	c.lostIsStale = c.lostIsStale || len(rivals) > 0
	c.now = c.add(reading)
	return Instant{point: c.now}
}

// Between makes an instant that may fall anywhere from earliest to latest at no cost.
func (c *Clock) Between(earliest, latest Instant) Instant {
	typical := (c.Typical(earliest) + c.Typical(latest)) / 2
	free := Instant{point: c.add(point{free: true, deadline: earliest, latest: latest, firstBound: -1, window: anyTime, typical: typical, slowest: c.points[latest.point].slowest + latest.offset})}
	c.latitude += max(c.Time(latest)-c.Time(earliest), 0)
	c.Require(free, latest)
	return free
}

func (c *Clock) add(p point) int32 {
	at := c.earliest(&p, c.times, c.pinned)
	c.points, c.times = append(c.points, p), append(c.times, at)
	if c.pinned && at > p.window.latest {
		c.broken = true
	}
	return int32(len(c.points) - 1)
}

// Spend passes time on purpose, as a busy-wait does. It may really be up to slop shorter.
func (c *Clock) Spend(d, slop time.Duration) {
	c.spent += d
	c.shortest += d - slop
	c.busy += d
	c.typical += d
	c.slowest += d
	c.latitude += slop
	c.hasShortWaits = c.hasShortWaits || slop > 0
}

// AssumesSpeed reports whether the length of some busy time was an estimate.
func (c *Clock) AssumesSpeed() bool { return c.hasShortWaits }

// Busy is the total time spent.
func (c *Clock) Busy() time.Duration { return c.busy }

// Readings is how many readings and free instants there have been.
func (c *Clock) Readings() int { return len(c.points) }

// Time places an instant in the cheapest solution so far.
func (c *Clock) Time(i Instant) time.Duration { return c.times[i.point] + i.offset }

// Later is whichever instant is later in the solution so far. It spares the search a choice that nothing could see.
func (c *Clock) Later(a, b Instant) Instant {
	if c.Time(a) >= c.Time(b) {
		return a
	}
	return b
}

// Implied reports whether a is no later than b on every path, by the order of readings alone.
func (c *Clock) Implied(a, b Instant) bool {
	ordered := a.point == b.point || a.point < b.point && !c.points[a.point].free && !c.points[b.point].free
	deadline := c.points[b.point].deadline
	return ordered && a.offset <= b.offset || deadline.point == a.point && a.offset <= deadline.offset+b.offset
}

// Require constrains a to be no later than b.
func (c *Clock) Require(a, b Instant) {
	if c.broken || c.Implied(a, b) {
		return
	}
	target := &c.points[b.point]
	c.bounds = append(c.bounds, bound{a.Add(-b.offset), b.point, target.firstBound})
	target.firstBound = int32(len(c.bounds) - 1)
	switch shortfall := c.Time(a) - c.Time(b); {
	case shortfall <= 0:
	case a.point == b.point, c.pinned && c.Time(a)-b.offset > target.window.latest:
		c.broken = true
	case !c.pinned && shortfall > 2*(c.budget+c.scale.Forgiven)+c.latitude:
		c.broken, c.OverBudget = true, true
	default:
		c.solve()
	}
}

// RequireBefore constrains a to be earlier than b.
func (c *Clock) RequireBefore(a, b Instant) { c.Require(a.Add(c.scale.Grain), b) }

// Overdue counts the time between two instants, if any, as stall: something
// expected at from had still not happened at to.
func (c *Clock) Overdue(from, to Instant) {
	c.spans = append(c.spans, span{from, to})
	late := c.Time(to) - c.Time(from)
	c.lostIsStale = c.lostIsStale || late > 0
	if late > 0 && c.points[from.point].free && !c.broken && !c.pinned && late <= 2*c.budget+c.latitude {
		c.solve()
	}
}

// Stall is the least stall found for the path so far.
func (c *Clock) Stall() time.Duration {
	if c.lostIsStale {
		c.lost, c.lostIsStale = c.lostTime(c.times), false
	}
	return max(c.lost-c.scale.Forgiven, 0)
}

// Feasible reports whether the constraints can hold within the budget.
func (c *Clock) Feasible() bool {
	if !c.broken && !c.pinned && c.Stall() > c.budget {
		c.OverBudget = true
		return false
	}
	return !c.broken
}

// Possible tries a change, reports its feasibility and its stall, and undoes it.
func (c *Clock) Possible(change func()) (stall time.Duration, feasible bool) {
	if !c.pinned {
		c.Stall()
	}
	c.times = slices.Grow(c.times, 4) // or each try would copy it to append
	before, times := c.state, c.times
	points, bounds, spans := len(c.points), len(c.bounds), len(c.spans)
	change()
	feasible = c.Feasible()
	if feasible && !c.pinned {
		stall = c.Stall()
	}
	for i := len(c.bounds) - 1; i >= bounds; i-- {
		c.points[c.bounds[i].to].firstBound = c.bounds[i].next
	}
	c.points, c.bounds, c.spans = c.points[:points], c.bounds[:bounds], c.spans[:spans]
	c.state, c.times = before, times
	return stall, feasible
}

// Pin confines the readings that follow to the times that a real trial allows.
// While pinned, the budget does not apply.
func (c *Clock) Pin(earliest, latest time.Duration) {
	c.pinned = true
	c.window = window{max(earliest, 0).Truncate(c.scale.Grain), latest}
}

// Unpin drops the pins, so that Stall and Time describe the same schedule at its
// least stall. It returns the stall that the pins showed.
func (c *Clock) Unpin() (pinned time.Duration) {
	// Whatever passed before the script's first reading is no part of it.
	pinned = c.lostTime(c.times) - c.Lost(0, min(2, len(c.points)))
	c.pinned, c.window = false, anyTime
	c.solve()
	return max(pinned-c.scale.Forgiven, 0)
}
