package node

import (
	"slices"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

// A promise is what an earlier choice said would run next. Keeping it spares the search equal paths.
type promise uint8

const (
	anything promise = iota
	aTimer
	aRequest
)

// A batch is the thread-pool results that one poll finds.
type batch struct {
	now clock.Instant
	// found is the last request that had been made when the poll began.
	found int
	// blocking is set until a poll that may block has been woken.
	blocking bool
	// lulls holds those not yet used, oldest first.
	lulls []*lull
	// early says that the same poll will offer these results again.
	early bool
}

// A lull is a quiet moment between two callbacks of a batch. The loop may have
// gone round there unseen and begun a new poll, if no timer was due. Whether it
// did is decided only when a callback needs it.
type lull struct {
	now   clock.Instant
	found int
	timer *timerList
	// expiry is the timer's, as it was then.
	expiry clock.Instant
	// current is set until the next callback.
	current bool
}

// poll blocks if it may, and runs the callbacks of I/O that is done.
func (l *loop) poll() {
	l.phase, l.ports.listed = phasePoll, len(l.ports.order)
	// V8's own tasks arrive here, and each picks up the ticks that an exception has left behind.
	for len(l.ticks) > 0 && l.Either(execution.Always, execution.Always, false) {
		l.drain()
	}
	switch reports := l.epoll.scan(); {
	case len(reports) > 0:
		l.dispatch(reports)
	case l.entryIsLoading:
		l.entryIsLoading = false
		l.runEntry()
	case len(l.pool.requests) > 0:
		l.pollPool()
		l.runPorts()
	case l.mayBlock() && len(l.timers.byDelay) == 0:
		l.BlockForever()
	case l.mayBlock() && !l.quiet():
		l.blockForTimer()
	}
}

// blockForTimer is for a loop that is not quiet. A quiet one does its waiting in awaitExpiry.
// Work of V8's own can wake the loop sooner, which only an unreferenced immediate shows.
func (l *loop) blockForTimer() {
	if next, since := l.nextList(), l.Clock.Now(); next != nil {
		l.Choose(0, func() { l.waitForTimer(next.expiry, l.timers.handleFloor) }, execution.Always)
		l.Waited(phasePoll, since)
	}
}

func (l *loop) pollPool() {
	b := &batch{now: l.Clock.Read(), found: l.pool.lastSerial, blocking: l.mayBlock()}
	if l.quiet() {
		l.finishHiddenWork(b.found, b.now)
		if l.promised == aTimer {
			return
		}
	}
	for l.deliverNext(b) {
		if b.blocking = false; len(b.lulls) > 0 {
			b.lulls[len(b.lulls)-1].current = false
		}
		if l.quiet() && len(l.pool.requests) > 0 {
			l.noteLull(b)
		}
	}
	if l.quiet() && len(l.pool.requests) > 0 {
		l.promised = aTimer
	} else if len(b.lulls) > 0 {
		l.hopDuring(b.lulls[len(b.lulls)-1])
	}
	if !l.hop(b.found, b.now) && b.blocking && !l.quiet() {
		l.blockForTimer()
	}
}

func (l *loop) noteLull(b *batch) {
	latest := &lull{now: l.Clock.Read(), found: l.pool.lastSerial, timer: l.nextList(), current: true}
	if latest.timer != nil {
		latest.expiry = latest.timer.expiry
	}
	// An older one matters only as the first after some request: a timer may have fallen due since.
	if n := len(b.lulls); n > 1 && b.lulls[n-1].found == b.lulls[n-2].found {
		b.lulls = b.lulls[:n-1]
	}
	b.lulls = append(b.lulls, latest)
}

// hopDuring lets the loop have gone round at a lull that no callback needed, for the hidden trips alone.
func (l *loop) hopDuring(quiet *lull) {
	if !slices.ContainsFunc(l.pool.started(), func(r *request) bool { return r.hops > 1 && r.serial <= quiet.found }) {
		return
	}
	notDue := func() { l.requireNotDue(quiet.now, quiet.expiry, l.timers.handleFloor) }
	if quiet.timer == nil || l.Either(notDue, execution.Always, true) {
		l.finishHiddenWork(quiet.found, quiet.now)
	}
}

func (l *loop) finishHiddenWork(upTo int, now clock.Instant) {
	for l.hop(upTo, now) {
	}
	for _, r := range l.pool.requests {
		r.lapses = nil // the loop has been free to make up for any
	}
}

// A delivery is one way for a batch to go on.
type delivery struct {
	*request
	// after is the lull at which its poll began, or nil for the batch's own.
	after *lull
}

// deliverNext runs one more callback of a batch, or ends it.
func (l *loop) deliverNext(b *batch) bool {
	if len(l.pool.requests) == 0 {
		return false
	}
	var timer *timerList
	if l.mayBlock() {
		timer = l.nextList()
	}
	deliveries, since := l.deliveries(b), l.Clock.Now()
	var woke clock.Instant
	var options []execution.Option
	usual := 0
	for i, d := range deliveries {
		options = append(options, func() { woke = l.arrive(b, d, timer) })
		if d.typicalEnd() < deliveries[usual].typicalEnd() {
			usual = i
		}
	}
	if l.mayEnd(b, timer) {
		options = append(options, func() { l.leaveOverdue(b, timer) })
		until := l.Clock.TypicalNow()
		if timer != nil {
			until = max(until, l.Clock.Typical(timer.expiry))
		}
		if len(deliveries) == 0 || deliveries[usual].typicalEnd() > until || l.usuallyMissed(deliveries[usual].request, b.now) {
			usual = len(deliveries)
		}
	}
	chosen := l.Choose(usual, options...)
	if chosen == len(deliveries) {
		for _, r := range l.missed(b) {
			l.spendLapse(r, b.now)
		}
		return false
	}
	d := deliveries[chosen]
	l.Waited(phasePoll, since)
	if b.now = woke; d.after != nil {
		b.found, l.ports.listed = d.after.found, len(l.ports.order)
		l.finishHiddenWork(b.found, d.after.now)
		b.lulls = b.lulls[slices.Index(b.lulls, d.after)+1:]
	}
	if !slices.Contains(l.pool.started(), d.request) {
		l.Abandon() // its later trips queued behind four others
	}
	l.Clock.Dawdle(max(d.typical-l.Clock.TypicalNow(), 0))
	l.release(d.request, b.now)
	if d.finish != nil {
		d.finish()
	}
	l.callAndDrain(d.Callback)
	return true
}

func (l *loop) deliveries(b *batch) []delivery {
	var all []delivery
	for _, r := range l.pool.started() {
		inBatch := r.serial <= b.found && r.hops == 1
		if inBatch {
			all = append(all, delivery{r, nil})
		}
		at := slices.IndexFunc(b.lulls, func(quiet *lull) bool { return r.serial <= quiet.found })
		if at < 0 || inBatch && l.Clock.Implied(r.ready, b.now) {
			continue
		}
		first, last := b.lulls[at], b.lulls[len(b.lulls)-1]
		all = append(all, delivery{r, first})
		if last != first && (last.timer != first.timer || !l.Clock.Implied(r.ready, first.now)) {
			all = append(all, delivery{r, last})
		}
	}
	return all
}

// mayEnd says whether the loop would have anything else to do.
func (l *loop) mayEnd(b *batch, timer *timerList) bool {
	if l.quiet() {
		return timer != nil && l.promised != aRequest
	}
	return !b.blocking || timer != nil || l.pool.hasHiddenWork() || len(l.immediates.queue) > 0
}

// arrive states what must hold for a delivery, and returns the time of the poll that finds it.
func (l *loop) arrive(b *batch, d delivery, timer *timerList) clock.Instant {
	now, blocking := b.now, b.blocking
	if d.after != nil {
		if now, blocking = d.after.now, d.after.current; d.after.timer != nil {
			l.requireNotDue(now, d.after.expiry, l.timers.handleFloor)
		}
	}
	others := l.pool.expectations(d.request)
	for _, expected := range others {
		if !l.Clock.Implied(d.ready, expected) {
			l.Clock.Overdue(expected, d.ready)
		}
	}
	if !blocking || l.Clock.Implied(d.ready, now) && d.longest == 0 {
		l.Clock.Require(d.ready, now)
		return now
	}
	if timer != nil {
		others = append(others, timer.expiry)
	}
	if d.longest > d.shortest {
		return l.Clock.Wait(l.Clock.Between(d.ready, d.expected), others...)
	}
	return l.Clock.Wait(d.ready, others...)
}

// missed gives the results that a poll could have found and did not.
func (l *loop) missed(b *batch) (all []*request) {
	for _, r := range l.pool.started() {
		if r.serial <= b.found && r.hops == 1 && !b.early {
			all = append(all, r)
		}
	}
	return all
}

// leaveOverdue states what must hold for a batch to end.
func (l *loop) leaveOverdue(b *batch, timer *timerList) {
	for _, r := range l.missed(b) {
		l.chargeMiss(r, b.now)
	}
	if l.quiet() && !l.pool.hasHiddenWork() {
		// The wait is made in the timers phase. Trying it here drops the option at once if it is out of reach.
		if _, feasible := l.Clock.Possible(func() { l.waitForTimer(timer.expiry, l.timers.handleFloor) }); !feasible {
			l.Clock.RequireBefore(b.now, b.now)
		}
	}
}
