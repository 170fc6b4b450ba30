package node

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/search"
)

// This file is what Node may do in the poll phase. What the search may skip is in pruning.go, and which
// of the options is the usual one in usual.go. docs/architecture.md works through one poll.
//
// Each request to the thread pool runs on a thread of its own, for a time that nothing fixes. A thread that
// is done adds its request to a list and wakes the loop, and the poll runs the callbacks of that list in
// order. So of two reads either may finish first, whichever was asked for first, and a read that finishes
// after the poll has taken the list waits for the next iteration, behind its immediates and timers.
// See worker and uv__work_done in https://github.com/libuv/libuv/blob/v1.46.0/src/threadpool.c

// A batch is the list of finished requests that one poll takes. It is decided one request at a time.
type batch struct {
	// now is when the poll took the list, and queued stands for the requests that had been made by then.
	now    clock.Instant
	queued threadpool.Mark
	// blocking is set until a poll that may block has been woken.
	blocking bool
	// offeredAgain says that the same poll has a later place for these results.
	offeredAgain bool
	// idlePoints belongs to pruning.go.
	idlePoints []*idlePoint
}

// A delivery is one way for a batch to go on: this request is the next to have finished.
type delivery struct {
	*threadpool.Request
	// after is nil, except where pruning.go lets the batch stand for a later poll too.
	after *idlePoint
}

// poll blocks if it may, and runs the callbacks of I/O that is done.
// It is uv__io_poll: https://github.com/libuv/libuv/blob/v1.46.0/src/unix/linux.c
func (l *loop) poll() {
	l.phase = phasePoll
	l.ports.beginRound()
	// V8's own tasks arrive here, and each picks up the ticks that an exception has left behind.
	for len(l.ticks) > 0 && l.Either(search.Always, search.Always, false) {
		l.drain()
	}
	switch reports := l.io.Scan(); {
	case len(reports) > 0:
		l.dispatch(reports)
	case l.entryIsLoading:
		l.entryIsLoading = false
		l.runEntry()
	case l.pool.Len() > 0:
		l.pollPool()
		l.runPorts()
	case l.mayBlock() && len(l.timers.byDelay) == 0:
		l.BlockForever()
	case l.mayBlock():
		l.blockForTimer()
	}
}

// pollPool is a poll in which only the thread pool can have anything to report.
func (l *loop) pollPool() {
	b := l.newBatch()
	b.blocking = l.mayBlock()
	if l.skipToFirstEvent(b) {
		return
	}
	for l.reduce(b); l.deliverNext(b); l.reduce(b) {
		b.blocking = false
		l.noteIdlePoint(b)
	}
	if woken := l.skipAfterBatch(b); b.blocking && !woken {
		l.blockForTimer()
	}
}

func (l *loop) newBatch() *batch { return &batch{now: l.Clock.Read(), queued: l.pool.Mark()} }

// deliverNext chooses the request that finished next and runs its callback, or chooses
// that no more have finished. It reports whether the batch goes on.
func (l *loop) deliverNext(b *batch) bool {
	if l.pool.Len() == 0 {
		return false
	}
	var timeout *timerList
	if l.mayBlock() {
		timeout = l.nextList()
	}
	deliveries, since := l.deliveries(b), l.Clock.Now()
	var woke clock.Instant
	var options []search.Option
	for _, d := range deliveries {
		options = append(options, func() { woke = l.finishFirst(b, d, timeout) })
	}
	mayEnd := l.mayEnd(b, timeout) && !l.skipsEnd(timeout)
	if mayEnd {
		options = append(options, func() { l.finishNoMore(b, timeout) })
	}
	chosen := l.chooseDelivery(l.usualDelivery(b, deliveries, mayEnd, timeout), len(deliveries), options)
	if chosen == len(deliveries) {
		for _, r := range l.missed(b) {
			l.pool.RecordMiss(r, b.now)
		}
		return false
	}
	l.Waited(phasePoll, since)
	b.now = woke
	l.skipToPollOf(b, deliveries[chosen])
	l.deliver(deliveries[chosen].Request, woke)
	return true
}

// deliveries gives the candidates: every request that has a thread, in whatever order they were made.
func (l *loop) deliveries(b *batch) (all []delivery) {
	for _, r := range l.pool.Started() {
		if l.canFind(b, r) {
			all = append(all, delivery{Request: r})
		}
		all = l.appendLaterPolls(all, b, r)
	}
	return all
}

// canFind says that a request may be in a batch. One made by a callback of that batch cannot.
func (l *loop) canFind(b *batch, r *threadpool.Request) bool {
	return r.QueuedBy(b.queued) && !l.skipsTrip(r)
}

// finishFirst states what it takes for a request to finish ahead of the others, and returns the time of the poll that finds it.
func (l *loop) finishFirst(b *batch, d delivery, timeout *timerList) clock.Instant {
	now, blocking := b.now, b.blocking
	if d.after != nil {
		now, blocking = l.beginPollAt(d.after)
	}
	// To overtake another request costs only the time by which that one is then late.
	rivals := l.pool.Expectations(d.Request)
	for _, expected := range rivals {
		if !l.Clock.Implied(d.Ready, expected) {
			l.Clock.Overdue(expected, d.Ready)
		}
	}
	if !blocking || l.Clock.Implied(d.Ready, now) && d.Longest == 0 {
		l.Clock.Require(d.Ready, now)
		return now
	}
	if timeout != nil {
		rivals = append(rivals, timeout.expiry)
	}
	if d.Longest > d.Shortest {
		return l.Clock.Wait(l.Clock.Between(d.Ready, d.Expected), rivals...)
	}
	return l.Clock.Wait(d.Ready, rivals...)
}

// mayEnd says that the poll can return without another result. One that blocks needs something to wake it.
func (l *loop) mayEnd(b *batch, timeout *timerList) bool {
	return !b.blocking || timeout != nil || l.wakesForHiddenTrip() || len(l.immediates.queue) > 0
}

// finishNoMore states what it takes for a batch to end: every request that is not in it is late.
func (l *loop) finishNoMore(b *batch, timeout *timerList) {
	for _, r := range l.missed(b) {
		l.pool.ChargeMiss(r, b.now)
	}
	l.requireSkippedWait(b, timeout)
}

// missed gives the results that a poll could have found and did not.
func (l *loop) missed(b *batch) []*threadpool.Request {
	if b.offeredAgain {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.pool.Started()), func(r *threadpool.Request) bool { return !l.canFind(b, r) })
}

// deliver frees a request's thread, and then starts its next trip or runs its callback.
func (l *loop) deliver(r *threadpool.Request, now clock.Instant) {
	l.pool.Complete(r, now)
	if r.Trips > 1 {
		l.pool.NextTrip(r, now)
		return
	}
	if r.Finish != nil {
		r.Finish()
	}
	l.callAndDrain(r.Callback)
}

// blockForTimer is a poll that times out. Work of V8's own can wake
// the loop sooner, which shows only if something is left to run.
func (l *loop) blockForTimer() {
	if l.skipsTurns() {
		return // the timers phase does the waiting
	}
	next, since := l.nextList(), l.Clock.Now()
	if next == nil {
		return
	}
	options := []search.Option{func() { l.waitForTimer(next.expiry, l.timers.handleFloor) }}
	if !l.idle() {
		options = append(options, search.Always)
	}
	l.Choose(0, options...)
	l.Waited(phasePoll, since)
}

// windowsTick is the default period of the system's timer, 15.6 ms, which libuv leaves as it is.
const windowsTick = 16 * time.Millisecond

// waitForTimer blocks until libuv's timer handle expires. Any request that should have woken the loop sooner is late.
func (l *loop) waitForTimer(expiry clock.Instant, floor *clock.Instant) clock.Instant {
	if l.Has(coarseTimers) {
		expiry = l.Clock.Between(expiry, expiry.Add(windowsTick))
	}
	rivals := l.pool.Expectations(nil)
	woke := l.Clock.Wait(expiry, rivals...)
	if floor != nil {
		woke = l.Clock.Wait(*floor, rivals...)
	}
	return woke
}
