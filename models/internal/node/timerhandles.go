package node

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/node/uv"
	"evbench/models/internal/search"
)

// Before Node 11 each list of timers has a libuv handle, and so has each unreferenced timer. A list's
// expiry and id are then its handle's, and libuv holds each against whatever reading was taken last.
// See https://github.com/nodejs/node/blob/v10.22.0/lib/timers.js

// runTimerHandles is the timers phase of those versions.
func (l *loop) runTimerHandles() {
	ts := &l.timers
	p := &pass{now: l.readLoopTime(), busy: l.Clock.Busy()}
	for due, paused := l.nextList(), false; due != nil && l.expired(p, due); due = l.nextList() {
		ts.sorted, p.started = ts.sorted[1:], true
		if !paused {
			p.now, p.busy = l.readLoopTime(), l.Clock.Busy()
		}
		if due.key < 0 {
			l.runLoneTimer(due)
		} else {
			paused = l.runHandle(p, due)
			if paused {
				continue
			}
		}
		if ts.loopTime.Reading() > p.now.Reading() {
			p.now = ts.loopTime
		}
	}
}

// runLoneTimer fires a timer that has a handle of its own.
func (l *loop) runLoneTimer(own *timerList) {
	delete(l.timers.byDelay, own.key)
	if l.fire(own.first()) {
		l.drain()
	}
}

// runHandle fires the timers of a list that are due, and then the ticks. It pauses, and reports
// that, where nothing could tell whether the next timer runs now or at the handle's next expiry.
func (l *loop) runHandle(p *pass, running *timerList) (paused bool) {
	if head := running.first(); head != nil && head.spins > 0 {
		l.spinOut(p, head)
	}
	for next := running.first(); next != nil; next = running.first() {
		if *next.Due != running.expiry {
			if l.skipsPasses(p) && l.leadsEitherWay(running, l.Clock.Read()) {
				l.timers.sorted = slices.Insert(l.timers.sorted, 0, running)
				return true
			}
			if !l.Reached(*next.Due, p.now) {
				l.restartHandle(running, next)
				break
			}
		}
		if !l.fire(next) {
			// Node calls the list again, as if its handle had expired anew.
			p.now, p.busy = l.readLoopTime(), l.Clock.Busy()
		} else if next.repeats && next.key > 0 && next.list != nil && next.list != running && next.list.first() == next {
			// The callback did away with the list, and the handle of the new one counts from now.
			next.list.expiry = l.readLoopTime().Add(next.delay - next.early)
		}
	}
	l.dropIfEmpty(running)
	l.drain()
	return false
}

// leadsEitherWay keys a list by its first timer, and decides whether it would be next even if its handle were restarted.
func (l *loop) leadsEitherWay(running *timerList, now clock.Instant) bool {
	head := running.first()
	running.expiry, running.id = *head.Due, l.timers.newListID()
	other := l.nextList()
	return other == nil || !l.Reached(other.expiry, head.Due.Add(head.early)) && !l.Reached(other.expiry, now.Add(time.Millisecond))
}

// restartHandle sets a list's handle for the time that its first timer has left, or for a millisecond if it has none.
func (l *loop) restartHandle(running *timerList, head *timer) {
	now, expiry := l.readLoopTime(), head.Due.Add(-head.early)
	switch soonest := now.Add(time.Millisecond); {
	case head.early == 0 && l.leadsEitherWay(running, now):
		expiry = l.Clock.Later(expiry, soonest)
	case l.Reached(*head.Due, now):
		expiry = soonest
	case head.early > 0 && l.Reached(expiry, now):
		head.spins++
	}
	l.putBack(running, expiry, l.timers.newListID())
}

// spinOut lets the fraction of a delay pass. A handle set for less than a millisecond expires at once, so libuv
// goes round all such handles until its clock ticks: in any one's turn, before or after Node has read the time.
func (l *loop) spinOut(p *pass, head *timer) {
	rival := l.nextList()
	shared := rival != nil && rival.Len() > 0 && rival.first().spins > 0
	if shared && head.spins == 1 && l.Either(search.Always, search.Always, false) {
		return
	}
	l.timers.loopTime = l.Clock.Wait(*head.Due)
	head.spins = 0
	if l.Either(search.Always, func() { l.Clock.RequireBefore(p.now, *head.Due) }, true) {
		p.now = l.timers.loopTime
	}
}

// closeHandle follows the clearing of a list's last timer. Outside the loop, that earns it one more iteration.
func (l *loop) closeHandle(t *timer) {
	if l.phase == phaseScript || l.phase == phaseExit {
		l.io.Closing = append(l.io.Closing, uv.Deferred{Shown: t.Callback, Run: func() {}})
	}
}

// detach takes a timer out of its list, and gives it a handle that counts whole milliseconds.
func (l *loop) detach(t *timer, key time.Duration) {
	if t.fired && !t.repeats {
		l.timers.clear(t) // even if it has been refreshed since
		return
	}
	ts, left, early := &l.timers, l.timers.byDelay[t.key], t.early
	t.key, t.delay, t.early = key, t.delay-early, 0
	if t.list != nil {
		ts.insert(t, t.Due.Add(-t.delay-early))
		t.list.expiry = l.Clock.Later(*t.Due, l.readLoopTime())
	}
	if left != nil && left.Len() == 0 {
		ts.remove(left)
	}
}
