package browser

import (
	"cmp"
	"slices"
	"time"

	"evbench/models/internal/clock"
)

const (
	// leeway is granted to every delayed task but a short timer. Blink sorts them
	// by due time plus leeway, and one that is due waits for all that sort before it.
	leeway = 8 * time.Millisecond
	// maxBlockers is how many of the latest short timers are searched for one that held a task back.
	maxBlockers = 64
)

// delayed holds the tasks that wait for a time.
type delayed struct {
	// In a lane, each task is due no later than the next on every path.
	lanes [][]*task
	// precise lists every task that has had no leeway.
	precise []*task
	// last is the latest to have run, or nil.
	last *task
}

func (t *task) rank() clock.Instant { return t.at.Add(t.leeway) }

func (p *page) postDelayed(t *task, due clock.Instant, leeway time.Duration) {
	t.kind, t.at, t.leeway = delayedTask, due, leeway
	d, best := &p.delayed, -1
	if leeway == 0 {
		d.precise = append(d.precise, t)
	}
	var bestDue clock.Instant
	for i, lane := range d.lanes {
		last := lane[len(lane)-1]
		alike := last.leeway == leeway && last.priority == t.priority && last.group == t.group
		if alike && p.x.Clock.Implied(last.at, due) && (best < 0 || p.between(bestDue, last.at) > 0) {
			best, bestDue = i, last.at
		}
	}
	if best < 0 {
		d.lanes = append(d.lanes, []*task{t})
	} else {
		d.lanes[best] = append(d.lanes[best], t)
	}
}

// heads returns the first task of each lane, soonest first.
func (d *delayed) heads(c *clock.Clock) (heads []*task) {
	lanes := d.lanes[:0]
	for _, lane := range d.lanes {
		if lane = trimLeft(lane); len(lane) > 0 {
			lanes, heads = append(lanes, lane), append(heads, lane[0])
		}
	}
	d.lanes = lanes
	slices.SortFunc(heads, func(a, b *task) int {
		return cmp.Or(cmp.Compare(c.Time(a.rank()), c.Time(b.rank())), cmp.Compare(a.order, b.order))
	})
	return heads
}

func sameQueue(a, b *task) bool { return a.source == b.source && a.deep == b.deep }

// wakeUp finds the turn at which a task's queue last woke, if that could have freed it from waiting for another.
// A queue that wakes gives up its due tasks, whatever sorts before them in other queues.
func (p *page) wakeUp(t, other *task) (turn clock.Instant, found bool) {
	last := p.delayed.last
	if last == nil || t.leeway <= other.leeway || t.turn >= last.leftAt || !sameQueue(t, last) || sameQueue(t, other) {
		return turn, false
	}
	return p.turns[last.leftAt], true
}

// requireAhead puts one delayed task ahead of another of the same priority.
func (p *page) requireAhead(t, other *task) {
	woke, found := p.wakeUp(t, other)
	if !found {
		p.requireSorted(t, other)
		return
	}
	p.x.Cheaper(func() { p.requireSorted(t, other) }, func() {
		p.x.Clock.Require(t.at, woke)
		p.x.Clock.RequireBefore(woke, other.at)
	})
}

func (p *page) requireSorted(t, other *task) {
	sortsFirst := func() { p.x.Clock.Require(t.rank(), other.rank()) }
	switch {
	case t.order > other.order:
		p.x.Clock.RequireBefore(t.rank(), other.rank())
		if other.leeway > t.leeway && other.turn < t.turn {
			p.requireUnripe(other, p.turns[t.turn], t.turn)
		}
	case t.leeway > other.leeway && t.turn < other.turn && p.between(t.rank(), other.rank()) < 0:
		queuedFirst := func() { p.x.Clock.Require(t.at, p.turns[other.turn]) }
		p.x.Cheaper(queuedFirst, sortsFirst)
	default:
		sortsFirst()
	}
}

// requireUnripe says that a delayed task had not joined its queue at a turn:
// it was not due, or was waiting for a short timer that was not.
func (p *page) requireUnripe(t *task, at clock.Instant, turn int) {
	notDue := func() { p.x.Clock.RequireBefore(at, t.at) }
	if early := notDue; t.leeway > 0 {
		// Chrome sometimes uses the leeway with no short timer in sight.
		notDue = func() {
			p.x.Cheaper(early, func() {
				p.x.Clock.RequireBefore(at, t.rank())
				p.x.Assume(leewayUsed)
			})
		}
	}
	var blocker *task
	if t.leeway > 0 && p.between(at, t.at) <= 0 {
		precise := p.delayed.precise
		for _, short := range precise[max(len(precise)-maxBlockers, 0):] {
			waiting := short.turn < turn && (!short.left || short.leftAt >= turn)
			if waiting && p.between(short.at, t.rank()) >= -jitter && (blocker == nil || p.between(blocker.at, short.at) > 0) {
				blocker = short
			}
		}
	}
	if blocker == nil {
		notDue()
		return
	}
	p.x.Cheaper(func() {
		p.x.Clock.RequireBefore(at, blocker.at)
		p.x.Clock.Require(blocker.at, t.rank())
	}, notDue)
}
