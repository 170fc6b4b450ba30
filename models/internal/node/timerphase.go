package node

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
)

// A pass is one run of the timers phase. All its timers are held against one reading of the clock.
type pass struct {
	now clock.Instant
	// busy is how much time had been spent on purpose at that reading.
	busy time.Duration
	// loopTime is libuv's cached reading when the last callback returned.
	loopTime           clock.Instant
	started, owesDrain bool
	// restarted says that a timer cleared its own list and threw. Node then starts over with the next list, before any tick.
	restarted bool
}

// runTimers is the timers phase.
func (l *loop) runTimers() {
	if len(l.timers.byDelay) == 0 {
		return
	}
	if !l.Has(oneTimerHandle) {
		l.runTimerHandles()
		return
	}
	p := &pass{now: l.Clock.Read(), busy: l.Clock.Busy()}
	for due := l.nextList(); due != nil && l.expired(p, due); due = l.nextList() {
		l.timers.sorted = l.timers.sorted[1:]
		if !p.started {
			p.started, p.loopTime, l.timers.handleFloor = true, p.now, nil
		}
		l.runList(p, due)
		if p.owesDrain && !p.restarted {
			p.owesDrain = false
			l.drain()
		}
	}
	if p.owesDrain {
		l.drain()
	}
	if p.started && p.loopTime.Reading() > p.now.Reading() && len(l.timers.byDelay) > 0 {
		l.timers.handleFloor = new(p.loopTime.Add(time.Millisecond))
	}
	if p.started && l.handleIsDueAgain(p) {
		l.runTimers()
	}
}

// runFirstTimers is the phase ahead of the loop, and reports whether an iteration follows. One always
// does, unless the last timer ran in a turn that was skipped. Only unreferenced work can tell.
func (l *loop) runFirstTimers() bool {
	if len(l.timers.byDelay) == 0 {
		return true
	}
	began := l.Clock.Read()
	l.timers.awaited = began
	l.runTimers()
	unreferenced := len(l.timers.byDelay)+len(l.immediates.queue) > 0 || !l.epoll.settled()
	return l.alive() || !unreferenced || l.Reached(l.timers.awaited, began)
}

// handleIsDueAgain decides whether libuv stays in the timers phase. Node sets its handle
// before the last callback's ticks, and a timer started in those moves libuv's reading on.
func (l *loop) handleIsDueAgain(p *pass) bool {
	reading := l.timers.loopTime
	if l.Has(timersRunOncePerPhase) || reading.Reading() <= max(p.loopTime.Reading(), p.now.Reading()) || l.quiet() {
		return false
	}
	next := l.nextList()
	return next != nil && l.Reached(p.loopTime.Add(time.Millisecond), reading) && l.Reached(next.expiry, reading)
}

// canSkipTurns says that it makes no difference whether a timer runs in this pass or in a later one.
func (l *loop) canSkipTurns(p *pass) bool {
	return l.quiet() && !l.pool.hasHiddenWork() && l.Clock.Busy()-p.busy < l.Scale.Grain
}

// expired decides whether a list runs next.
func (l *loop) expired(p *pass, next *timerList) bool {
	floor := l.timers.handleFloor
	if p.started {
		floor = nil
	}
	if l.canSkipTurns(p) {
		return l.awaitExpiry(p, next.expiry, floor)
	}
	if head := next.first(); floor == nil && head != nil && *head.Due == next.expiry && !l.hasTicks() && l.RulesOut(head.Callback) {
		l.Choose(0, func() { l.Clock.RequireBefore(p.now, next.expiry) })
		return false
	}
	if !l.Reached(next.expiry, p.now) {
		return false
	}
	return floor == nil || l.Clock.Implied(*floor, next.expiry) || l.Reached(*floor, p.now)
}

// awaitExpiry blocks until a list expires, unless the thread pool comes first.
func (l *loop) awaitExpiry(p *pass, expiry clock.Instant, floor *clock.Instant) bool {
	since := l.Clock.Now()
	var woke clock.Instant
	wait := func() { woke = l.waitForTimer(expiry, floor) }
	if len(l.pool.requests) == 0 || l.promised == aTimer {
		l.Choose(0, wait)
	} else {
		usual := l.Clock.Typical(expiry) <= l.pool.typicalFirst(l.Clock.TypicalNow())
		if !l.Either(wait, func() { l.requireNotDue(p.now, expiry, floor) }, usual) {
			l.promised = aRequest
			return false
		}
	}
	l.Waited(phasePoll, since)
	if earlier := p.now; p.started {
		// The list may have been due in the earlier pass already, whose reading would then still apply.
		p.now = l.Clock.Between(expiry, woke)
		l.Clock.Require(earlier, p.now)
	} else {
		p.now = woke
	}
	p.busy, l.timers.awaited = l.Clock.Busy(), expiry
	return true
}

func (l *loop) waitForTimer(expiry clock.Instant, floor *clock.Instant) clock.Instant {
	rivals := l.pool.expectations(nil)
	woke := l.Clock.Wait(expiry, rivals...)
	if floor != nil {
		woke = l.Clock.Wait(*floor, rivals...)
	}
	return woke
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

// runList fires the timers of a list for as long as they are due, then puts it back in the order.
func (l *loop) runList(p *pass, running *timerList) {
	ts := &l.timers
	nextID := ts.newListID()
	for next := running.first(); next != nil; next = running.first() {
		if *next.Due != running.expiry {
			running.expiry, running.id = *next.Due, nextID
			if l.canSkipTurns(p) && l.leads(running) {
				ts.sorted = slices.Insert(ts.sorted, 0, running)
				return
			}
			if !l.Reached(running.expiry, p.now) {
				ts.unsorted = append(ts.unsorted, running)
				return
			}
		}
		returned := l.fire(next)
		p.loopTime, nextID = ts.loopTime, ts.newListID()
		p.restarted = !returned && ts.byDelay[running.key] != running
		// Node drops an empty list before it runs ticks, so those start a new one.
		l.dropIfEmpty(running)
		if p.owesDrain = !returned; !p.owesDrain {
			if picked, due := l.drainBefore(running); picked != nil {
				if !l.Reached(due, p.now) {
					l.putBack(running, due, nextID)
					return
				}
				if running.expiry, picked.Due = due, &due; picked.list == running {
					running.MoveToFront(picked.place)
				}
			}
		}
	}
	l.dropIfEmpty(running)
}

// drainBefore runs the ticks between two timers of a list. Node has picked the second by then, so if
// the ticks clear or refresh it, it is returned with the time that Node still goes by.
func (l *loop) drainBefore(running *timerList) (picked *timer, due clock.Instant) {
	if picked = running.first(); picked != nil {
		due = *picked.Due
	}
	if l.drain(); picked == nil || picked.list == running && *picked.Due == due {
		return nil, due
	}
	return picked, due
}

func (l *loop) putBack(running *timerList, expiry clock.Instant, id int) {
	if running.expiry, running.id = expiry, id; l.timers.byDelay[running.key] == running {
		l.timers.unsorted = append(l.timers.unsorted, running)
	}
}

func (l *loop) dropIfEmpty(running *timerList) {
	if running.Len() == 0 && l.timers.byDelay[running.key] == running {
		delete(l.timers.byDelay, running.key)
	}
}

// leads decides whether a list that is out of the order would go back in at the front.
func (l *loop) leads(running *timerList) bool {
	other := l.nextList()
	return other == nil || l.expiresBefore(running, other)
}

// fire runs a timer's callback. An interval restarts from the time read before it, or,
// if it has a handle of its own, from the latest reading.
func (l *loop) fire(t *timer) bool {
	l.phase, l.promised, t.fired = phaseTimers, anything, true
	t.unlink()
	var start clock.Instant
	if t.repeats {
		start = l.readLoopTime()
	}
	return l.survive(l.Task(l.phase, t.Callback, func() *engine.Thrown {
		thrown := l.Invoke(t.Callback)
		if t.key < 0 {
			start = l.timers.loopTime
		}
		if t.repeats && !t.cleared && (thrown == nil || l.Has(intervalsSurviveThrows)) {
			l.timers.insert(t, start)
		} else if t.list == nil {
			l.timers.update(t, false, t.refed)
		}
		return thrown
	}))
}
