package node

import (
	"slices"

	"evbench/models/internal/clock"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/search"
)

// This file is what the search may skip. None of it is a rule of Node's: under an unpruned
// plan all of it is switched off, and a test holds the two searches against each other. Pruning must never lose an
// ordering. It may price one too low, or allow one that is out of reach, since it forgets what the skipped turns did.
//
//   - Stutter steps. While the loop is idle it can turn any number of times, and no program can tell. The search asks
//     which comes first, the next timer or a request, and not whether each is due on each turn.
//   - A sleep set. Having chosen that one of the two comes first, it does not offer the other until a callback has run.
//   - Hidden trips. Of a request's trips through the thread pool only the last is a choice: see threadpool/pruning.go.

// A sleeper is the source of callbacks that an earlier choice has ruled out for the next one.
type sleeper uint8

const (
	nothingSleeps sleeper = iota
	poolSleeps
	timersSleep
)

// skipsTurns says that the loop is idle, and that its turns are skipped.
func (l *loop) skipsTurns() bool { return l.Prunes() && l.idle() }

// skipsTrip says that a request's current trip is a hidden one.
func (l *loop) skipsTrip(r *threadpool.Request) bool { return l.Prunes() && r.Trips > 1 }

// wakesForHiddenTrip says that a poll would find a hidden trip.
func (l *loop) wakesForHiddenTrip() bool { return l.Prunes() && l.pool.HasHiddenTrips(l.pool.Mark()) }

// takeHiddenTrip moves on each request that a batch could hold unseen, and reports whether there was any.
func (l *loop) takeHiddenTrip(b *batch) bool {
	return l.Prunes() && l.pool.TakeHiddenTrip(b.queued, b.now)
}

// skipToFirstEvent lets an idle loop take every hidden trip, and reports whether the poll has nothing more to offer.
func (l *loop) skipToFirstEvent(b *batch) bool {
	if !l.skipsTurns() {
		return false
	}
	if l.wakesForHiddenTrip() && l.timerMustBeDue(b.now) {
		return false // this is the last turn before a callback
	}
	l.pool.TakeAllHiddenTrips(b.queued, b.now)
	return l.asleep == poolSleeps
}

func (l *loop) timerMustBeDue(now clock.Instant) bool {
	next := l.nextList()
	if next == nil {
		return false
	}
	_, mayWait := l.Clock.Possible(func() { l.requireNotDue(now, next.expiry, l.timers.handleFloor) })
	return !mayWait
}

// skipsEnd says that to end a batch would only lead an idle loop back to the same choice.
func (l *loop) skipsEnd(timeout *timerList) bool {
	return l.skipsTurns() && (timeout == nil || l.asleep == timersSleep)
}

// requireSkippedWait drops the option to end an idle loop's batch at once, if the timer that must then come first is out of reach.
func (l *loop) requireSkippedWait(b *batch, timeout *timerList) {
	if !l.skipsTurns() || l.wakesForHiddenTrip() {
		return
	}
	if _, feasible := l.Clock.Possible(func() { l.waitForTimer(timeout.expiry, l.timers.handleFloor) }); !feasible {
		l.Clock.RequireBefore(b.now, b.now)
	}
}

// skipAfterBatch follows the end of a batch, and reports whether a hidden trip has woken the poll.
func (l *loop) skipAfterBatch(b *batch) bool {
	if l.skipsTurns() && l.pool.Len() > 0 {
		l.asleep = poolSleeps
	} else if len(b.idlePoints) > 0 {
		l.takeHiddenTripsAt(b.idlePoints[len(b.idlePoints)-1])
	}
	return l.takeHiddenTrip(b)
}

// An idlePoint is a moment between two callbacks of a batch at which the loop was idle. If no timer was due, it
// may have gone round there unseen and begun a new poll. Whether it did is decided only when a callback needs it.
type idlePoint struct {
	now    clock.Instant
	queued threadpool.Mark
	timer  *timerList
	// expiry is the timer's, as it was then.
	expiry clock.Instant
	// current is set until the next callback.
	current bool
}

// noteIdlePoint follows each callback of a batch.
func (l *loop) noteIdlePoint(b *batch) {
	if n := len(b.idlePoints); n > 0 {
		b.idlePoints[n-1].current = false
	}
	if !l.skipsTurns() || l.pool.Len() == 0 {
		return
	}
	latest := &idlePoint{now: l.Clock.Read(), queued: l.pool.Mark(), timer: l.nextList(), current: true}
	if latest.timer != nil {
		latest.expiry = latest.timer.expiry
	}
	// An older one matters only as the first after some request: a timer may have fallen due since.
	if n := len(b.idlePoints); n > 1 && b.idlePoints[n-1].queued == b.idlePoints[n-2].queued {
		b.idlePoints = b.idlePoints[:n-1]
	}
	b.idlePoints = append(b.idlePoints, latest)
}

// appendLaterPolls adds the deliveries of a request by polls that began at an idle point. Two are enough: the
// first after the request was made is the least likely to meet a timer, and the last gives the request the most time.
func (l *loop) appendLaterPolls(all []delivery, b *batch, r *threadpool.Request) []delivery {
	at := slices.IndexFunc(b.idlePoints, func(point *idlePoint) bool { return r.QueuedBy(point.queued) })
	if at < 0 || l.canFind(b, r) && l.Clock.Implied(r.Ready, b.now) {
		return all
	}
	first, last := b.idlePoints[at], b.idlePoints[len(b.idlePoints)-1]
	all = append(all, delivery{r, first})
	if last != first && (last.timer != first.timer || !l.Clock.Implied(r.Ready, first.now)) {
		all = append(all, delivery{r, last})
	}
	return all
}

// beginPollAt states that the loop went round at an idle point. It gives the time of that poll, and whether it can still block.
func (l *loop) beginPollAt(point *idlePoint) (now clock.Instant, blocking bool) {
	if point.timer != nil {
		l.requireNotDue(point.now, point.expiry, l.timers.handleFloor)
	}
	return point.now, point.current
}

// skipToPollOf makes a batch that of the later poll which a chosen delivery needs, if it needs one.
func (l *loop) skipToPollOf(b *batch, d delivery) {
	if d.after == nil {
		return
	}
	b.queued = d.after.queued
	l.ports.beginRound()
	l.pool.TakeAllHiddenTrips(b.queued, d.after.now)
	b.idlePoints = b.idlePoints[slices.Index(b.idlePoints, d.after)+1:]
	if !slices.Contains(l.pool.Started(), d.Request) {
		l.Abandon() // its last trip now waits for a thread
	}
}

// takeHiddenTripsAt lets the loop have gone round at an idle point that no callback needed, for the hidden trips alone.
func (l *loop) takeHiddenTripsAt(point *idlePoint) {
	if !l.pool.HasHiddenTrips(point.queued) {
		return
	}
	if point.timer == nil || l.Either(func() { l.beginPollAt(point) }, search.Always, true) {
		l.pool.TakeAllHiddenTrips(point.queued, point.now)
	}
}

// skipsPasses says that no program could tell whether a timer runs in this pass of the timers phase or in a later one.
func (l *loop) skipsPasses(p *pass) bool {
	return l.skipsTurns() && !l.wakesForHiddenTrip() && l.Clock.Busy()-p.busy < l.Scale.Grain
}

// skipToExpiry stands for all the turns until a list expires. It reports false if a request comes first.
func (l *loop) skipToExpiry(p *pass, expiry clock.Instant, floor *clock.Instant) bool {
	since := l.Clock.Now()
	var woke clock.Instant
	wait := func() { woke = l.waitForTimer(expiry, floor) }
	if l.pool.Len() == 0 || l.asleep == poolSleeps {
		l.Choose(0, wait)
	} else if !l.Either(wait, func() { l.requireNotDue(p.now, expiry, floor) }, l.timerUsuallyBeatsPool(expiry)) {
		l.asleep = timersSleep
		return false
	}
	l.Waited(phasePoll, since)
	if earlier := p.now; p.started {
		// The list may have been due in the earlier pass already, whose reading would then still apply.
		p.now = l.Clock.Between(expiry, woke)
		l.Clock.Require(earlier, p.now)
	} else {
		p.now = woke
	}
	p.busy, l.timers.skippedTo = l.Clock.Busy(), expiry
	return true
}

// skipsDueCheck puts a running list back at the front, without asking whether its next timer is due, if it would run next either way.
func (l *loop) skipsDueCheck(p *pass, running *timerList) bool {
	if !l.skipsPasses(p) {
		return false
	}
	if other := l.nextList(); other != nil && !l.expiresBefore(running, other) {
		return false
	}
	l.timers.sorted = slices.Insert(l.timers.sorted, 0, running)
	return true
}

// ruledOutByTrial spares a replay from trying a timer that the real trial did not run next.
func (l *loop) ruledOutByTrial(p *pass, next *timerList) bool {
	head := next.first()
	if head == nil || *head.Due != next.expiry || l.hasTicks() || !l.RulesOut(head.Callback) {
		return false
	}
	l.Choose(0, func() { l.Clock.RequireBefore(p.now, next.expiry) })
	return true
}

// runFirstTimers is the timers phase ahead of the loop, and reports whether an iteration follows. In libuv one
// always does, but the last timer may really have run in a turn that was skipped. Only unreferenced work can tell.
func (l *loop) runFirstTimers() bool {
	if len(l.timers.byDelay) == 0 {
		return true
	}
	began := l.Clock.Read()
	l.timers.skippedTo = began
	l.runTimers()
	unreferenced := len(l.timers.byDelay)+len(l.immediates.queue) > 0 || !l.io.Settled()
	return l.alive() || !unreferenced || l.Reached(l.timers.skippedTo, began)
}

// requireNotDue says that libuv's timer handle had not expired at a reading.
func (l *loop) requireNotDue(now, expiry clock.Instant, floor *clock.Instant) {
	if floor != nil {
		// The handle goes by the later of the two, and a stall can make that the floor.
		if _, early := l.Clock.Possible(func() { l.Clock.RequireBefore(now, expiry) }); !early || l.Clock.Time(*floor) > l.Clock.Time(expiry) {
			expiry = *floor
		}
	}
	l.Clock.RequireBefore(now, expiry)
}
