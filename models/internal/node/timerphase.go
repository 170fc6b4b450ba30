package node

import (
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
// It is processTimers: https://github.com/nodejs/node/blob/v20.20.2/lib/internal/timers.js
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

// handleIsDueAgain decides whether libuv stays in the timers phase. Node sets its handle
// before the last callback's ticks, and a timer started in those moves libuv's reading on.
// See uv__run_timers in https://github.com/libuv/libuv/blob/v1.46.0/src/timer.c
func (l *loop) handleIsDueAgain(p *pass) bool {
	reading := l.timers.loopTime
	if l.Has(timersRunOncePerPhase) || reading.Reading() <= max(p.loopTime.Reading(), p.now.Reading()) || l.skipsTurns() {
		return false
	}
	next := l.nextList()
	return next != nil && l.Reached(p.loopTime.Add(time.Millisecond), reading) && l.Reached(next.expiry, reading)
}

// expired decides whether a list runs next.
func (l *loop) expired(p *pass, next *timerList) bool {
	floor := l.timers.handleFloor
	if p.started {
		floor = nil
	}
	if l.skipsPasses(p) {
		return l.skipToExpiry(p, next.expiry, floor)
	}
	if floor == nil && l.ruledOutByTrial(p, next) {
		return false
	}
	if !l.Reached(next.expiry, p.now) {
		return false
	}
	return floor == nil || l.Clock.Implied(*floor, next.expiry) || l.Reached(*floor, p.now)
}

// runList is Node's listOnTimeout. It fires the timers of a list for as long as they are due, then puts it back in the order.
func (l *loop) runList(p *pass, running *timerList) {
	ts := &l.timers
	nextID := ts.newListID()
	for next := running.first(); next != nil; next = running.first() {
		if *next.Due != running.expiry {
			running.expiry, running.id = *next.Due, nextID
			if l.skipsDueCheck(p, running) {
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
		p.owesDrain = !returned
		if !p.owesDrain {
			if picked, due := l.drainBefore(running); picked != nil {
				if !l.Reached(due, p.now) {
					l.putBack(running, due, nextID)
					return
				}
				running.expiry, picked.Due = due, &due
				if picked.list == running {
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
	picked = running.first()
	if picked != nil {
		due = *picked.Due
	}
	l.drain()
	if picked == nil || picked.list == running && *picked.Due == due {
		return nil, due
	}
	return picked, due
}

func (l *loop) putBack(running *timerList, expiry clock.Instant, id int) {
	running.expiry, running.id = expiry, id
	if l.timers.byDelay[running.key] == running {
		l.timers.unsorted = append(l.timers.unsorted, running)
	}
}

func (l *loop) dropIfEmpty(running *timerList) {
	if running.Len() == 0 && l.timers.byDelay[running.key] == running {
		delete(l.timers.byDelay, running.key)
	}
}

// fire runs a timer's callback. An interval restarts from the time read before it, or,
// if it has a handle of its own, from the latest reading.
func (l *loop) fire(t *timer) bool {
	l.phase, l.asleep, t.fired = phaseTimers, nothingSleeps, true
	if l.Has(coarseTimers) {
		l.Unmeasured() // no probe sees the wait for the system's next tick
	}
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
