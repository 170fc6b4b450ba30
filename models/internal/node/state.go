package node

import (
	"maps"
	"slices"

	"evbench/models/internal/execution"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/search"
)

// This file tells the search what it needs for its reductions (see search/reduction.go). They apply where orders
// multiply: in a poll that chooses among the thread pool's results.

// effects lists the host functions whose effect on the loop is in describe.
var effects = map[string]execution.Effect{
	"nextTick": execution.Described, "note": execution.Described, "inRecurringCallback": execution.Described,
	"setTimer": execution.Described, "clearTimer": execution.Described, "refreshTimer": execution.Described, "refTimer": execution.Described,
	"setImmediate": execution.Described, "clearImmediate": execution.Described, "refImmediate": execution.Described,
	"submitWork": execution.Described, "touchFile": execution.Described,
	"submitFile": execution.Rehearsable, "file": execution.Rehearsable,
	"hasJobs": execution.Rehearsable, "unmeasured": execution.Rehearsable, "digest": execution.Rehearsable,
}

// reduce comes before each choice in a poll of the thread pool alone.
func (l *loop) reduce(b *batch) {
	if !l.Reduces() || l.pool.Len() < 2 || l.Independent > 0 {
		return
	}
	quiet := !l.hasTicks() && len(l.io.Pending)+len(l.io.Closing)+len(l.immediates.running)+len(l.rejections.reported) == 0
	if quiet && !l.usedNetwork && len(l.ports.all) == 0 {
		l.Visit(l.describe(b))
	}
	requests := l.pool.Requests()
	timed := len(l.timers.byDelay) > 0
	unfit := func(r *threadpool.Request) bool {
		return r.Finish != nil && !l.files.Tracks(r) || timed && r.Longest > 0
	}
	if !l.idle() || l.asleep == poolSleeps || slices.ContainsFunc(requests, unfit) {
		return
	}
	l.TryIndependence(len(requests), func() int {
		if l.timerIsInReach() {
			return 0
		}
		callbacks := make([]*execution.Callback, len(requests))
		for i, r := range requests {
			callbacks[i] = r.Callback
		}
		return l.Rehearse(callbacks, l.files.Checkpoint())
	})
}

// chooseDelivery is Choose among some deliveries and perhaps, after them, the end of the batch.
func (l *loop) chooseDelivery(usual, deliveries int, options []search.Option) int {
	if l.Independent == 0 {
		return l.Choose(usual, options...)
	}
	if l.timerIsInReach() {
		l.Abandon()
	}
	return l.ChooseOne(usual, deliveries, options...)
}

// timerIsInReach reports whether a timer could run before the next of the pool's callbacks.
func (l *loop) timerIsInReach() bool {
	for _, list := range l.timers.byDelay {
		if _, feasible := l.Clock.Possible(func() { l.waitForTimer(list.expiry, nil) }); feasible {
			return true
		}
	}
	return false
}

// describe must show all that the rest of the execution depends on, for a loop with no ticks, sockets or ports.
func (l *loop) describe(b *batch) *execution.State {
	s := &execution.State{}
	h := l.model.hooks
	s.Roots = append(s.Roots, h.runMain, h.uncaught, h.unhandledRejection, h.rejectionHandled, h.beforeExit, h.exit)
	s.Int(int(l.asleep), l.rejections.count)
	for _, name := range slices.Sorted(maps.Keys(l.model.assumed)) {
		s.String(name)
		s.Bool(l.model.assumed[name])
	}
	l.files.AddTo(s)
	l.addTimersTo(s)
	s.Int(len(l.immediates.all), len(l.immediates.queue))
	for _, waiting := range l.immediates.queue {
		s.Int(len(l.immediates.all) - slices.Index(l.immediates.all, waiting))
		s.Bool(waiting.refed, waiting.done)
		if !waiting.done {
			s.Callback(waiting.Callback)
		}
	}
	marks := []threadpool.Mark{b.queued}
	s.Bool(b.blocking)
	s.Moments = append(s.Moments, b.now)
	for _, point := range b.idlePoints {
		marks, s.Moments = append(marks, point.queued), append(s.Moments, point.now)
		s.Bool(point.current, point.timer != nil)
		if point.timer != nil {
			s.Deadlines = append(s.Deadlines, point.expiry)
		}
	}
	l.pool.AddTo(s, marks)
	return s
}

func (l *loop) addTimersTo(s *execution.State) {
	ts := &l.timers
	// JavaScript knows a timer by its index, and can refresh one that has fired.
	index := make(map[*timer]int, len(ts.all))
	for i, t := range ts.all {
		index[t] = i
		s.Bool(t.repeats, t.refed, t.active, t.fired, t.cleared)
		s.Int(int(t.delay), int(t.key), int(t.early), t.spins)
		if !t.cleared {
			s.Callback(t.Callback)
		}
	}
	s.Int(len(ts.sorted), len(ts.unsorted))
	for _, list := range slices.Concat(ts.sorted, ts.unsorted) {
		s.Int(int(list.key), list.id, list.Len())
		s.Deadlines = append(s.Deadlines, list.expiry)
		for place := list.Front(); place != nil; place = place.Next() {
			t := place.Value.(*timer)
			s.Int(index[t])
			s.Deadlines = append(s.Deadlines, *t.Due)
		}
	}
	waiting := len(ts.byDelay) > 0
	if waiting {
		s.Moments = append(s.Moments, ts.loopTime)
	}
	if floor := ts.handleFloor; floor != nil && (waiting || l.Clock.Time(*floor) > l.Clock.Time(l.Clock.Now())) {
		s.Deadlines = append(s.Deadlines, *floor)
	}
	s.Int(len(s.Deadlines))
}
