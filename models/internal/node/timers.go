package node

import (
	"cmp"
	"container/list"
	"math"
	"slices"
	"sort"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

// longestDelay is the most milliseconds that a timer can wait.
const longestDelay = math.MaxInt32

type timer struct {
	*execution.Callback
	delay time.Duration
	// key names its list: the delay, or a negative number for a list of its own.
	key                                    time.Duration
	repeats, refed, active, fired, cleared bool
	// Before Node 11 a delay with a fraction is rounded up, but the handle is set a millisecond early.
	// spins counts the times that it has expired since.
	early time.Duration
	spins int
	// list and place are nil while the timer is in no list.
	list  *timerList
	place *list.Element
}

// A timerList holds the timers of one delay, oldest first.
// It is TimersList: https://github.com/nodejs/node/blob/v20.20.2/lib/internal/timers.js
type timerList struct {
	list.List
	key time.Duration
	// Lists are ordered by expiry and then id. The expiry is not updated when the first timer is cleared.
	expiry clock.Instant
	id     int
}

func (t *timerList) first() *timer {
	if t.Len() == 0 {
		return nil
	}
	return t.Front().Value.(*timer)
}

type timers struct {
	all     []*timer
	byDelay map[time.Duration]*timerList
	// Lists move from unsorted to sorted only when their order matters, as each comparison can be a choice point.
	sorted, unsorted []*timerList
	lastListID, refs int
	// loopTime is libuv's cached reading. Its timer handle is never set for less than a millisecond after it.
	loopTime    clock.Instant
	handleFloor *clock.Instant
	// skippedTo is the last expiry that turns of the loop were skipped for.
	skippedTo clock.Instant
}

// hostSetTimer takes a function, a delay, the API's name, a timeline.Kind or "", and whether it repeats.
func (l *loop) hostSetTimer(function engine.Value, delayMS float64, api, watchedAs string, repeats bool) int {
	asked := delayMS
	t := &timer{Callback: l.Hold(api, function), delay: time.Millisecond, repeats: repeats, refed: true}
	if asked >= 1 && asked <= longestDelay {
		t.delay = time.Duration(asked) * time.Millisecond
	}
	t.key = t.delay
	if asked > 0 && asked <= longestDelay {
		t.Asked = time.Duration(asked * float64(time.Millisecond))
	}
	if t.Asked > t.delay && !l.Has(oneTimerHandle) {
		t.key, t.delay, t.early = t.Asked, t.delay+time.Millisecond, time.Millisecond
	}
	if kind := timeline.Kind(watchedAs); kind != "" {
		l.Watch(t.Callback, kind)
	}
	l.timers.all = append(l.timers.all, t)
	l.timers.insert(t, l.Arm(t.Callback))
	return len(l.timers.all) - 1
}

func (l *loop) hostRefreshTimer(index int) {
	t := l.timers.all[index]
	if start := l.Arm(t.Callback); !t.cleared {
		l.timers.insert(t, start)
	}
}

func (l *loop) hostClearTimer(index int) {
	t, lists := l.timers.all[index], len(l.timers.byDelay)
	l.timers.clear(t)
	if len(l.timers.byDelay) < lists && !l.Has(oneTimerHandle) {
		l.closeHandle(t)
	}
}

func (ts *timers) clear(t *timer) {
	t.cleared = true
	if t.active {
		t.unlink()
		if emptied := ts.byDelay[t.key]; (t.refed || t.key < 0) && emptied != nil && emptied.Len() == 0 {
			ts.remove(emptied)
		}
		ts.update(t, false, t.refed)
	}
}

// hostRefTimer takes an index and, to change it, a state. It returns the state.
func (l *loop) hostRefTimer(index int, refed engine.Value) bool {
	t := l.timers.all[index]
	if !refed.IsUndefined() {
		if !refed.True() && !l.Has(oneTimerHandle) && t.key > 0 {
			l.detach(t, -time.Duration(1+index))
		}
		l.timers.update(t, t.active, refed.True())
	}
	return t.refed
}

func (ts *timers) update(t *timer, active, refed bool) {
	ts.refs += count(active && refed) - count(t.active && t.refed)
	t.active, t.refed = active, refed
}

func (t *timer) unlink() {
	if t.list != nil {
		t.list.Remove(t.place)
		t.list, t.place = nil, nil
	}
}

// insert starts a timer from a reading of the clock.
func (ts *timers) insert(t *timer, start clock.Instant) {
	if t.list != nil && t.list.key < 0 {
		ts.remove(t.list)
	}
	t.unlink()
	t.Due, t.spins = new(start.Add(t.delay)), 0
	ts.update(t, true, t.refed)
	if ts.byDelay == nil {
		ts.byDelay = map[time.Duration]*timerList{}
	}
	t.list = ts.byDelay[t.key]
	if t.list == nil {
		t.list = &timerList{key: t.key, expiry: t.Due.Add(-t.early), id: ts.newListID()}
		ts.byDelay[t.key], ts.unsorted = t.list, append(ts.unsorted, t.list)
	}
	t.place = t.list.PushBack(t)
	if start.Reading() > ts.loopTime.Reading() {
		ts.loopTime = start
	}
}

// readLoopTime takes a reading that libuv keeps.
func (l *loop) readLoopTime() clock.Instant {
	l.timers.loopTime = l.Clock.Read()
	return l.timers.loopTime
}

func (ts *timers) newListID() int {
	ts.lastListID++
	return ts.lastListID
}

func (ts *timers) remove(emptied *timerList) {
	delete(ts.byDelay, emptied.key)
	isEmptied := func(other *timerList) bool { return other == emptied }
	ts.sorted, ts.unsorted = slices.DeleteFunc(ts.sorted, isEmptied), slices.DeleteFunc(ts.unsorted, isEmptied)
}

// nextList is the list that expires first, or nil.
func (l *loop) nextList() *timerList {
	ts := &l.timers
	for _, added := range ts.unsorted {
		at := len(ts.sorted)
		if at > 0 && l.expiresBefore(added, ts.sorted[at-1]) {
			at = sort.Search(at-1, func(i int) bool { return l.expiresBefore(added, ts.sorted[i]) })
		}
		ts.sorted = slices.Insert(ts.sorted, at, added)
	}
	ts.unsorted = ts.unsorted[:0]
	if len(ts.sorted) == 0 {
		return nil
	}
	return ts.sorted[0]
}

func (l *loop) expiresBefore(a, b *timerList) bool {
	if a.id < b.id {
		return l.Reached(a.expiry, b.expiry)
	}
	return !l.Reached(b.expiry, a.expiry)
}

// describeTimers lists timers by when they are due so far. It must make no choice.
func (l *loop) describeTimers() execution.Queue {
	shown := execution.Queue{Name: "timers"}
	for _, waiting := range l.timers.byDelay {
		shown.Length += waiting.Len()
		for place, n := waiting.Front(), 0; place != nil && n < execution.QueueShown; place, n = place.Next(), n+1 {
			shown.Waiting = append(shown.Waiting, place.Value.(*timer).Callback)
		}
	}
	slices.SortFunc(shown.Waiting, func(a, b *execution.Callback) int {
		return cmp.Or(cmp.Compare(l.Clock.Time(*a.Due), l.Clock.Time(*b.Due)), cmp.Compare(a.Due.Reading(), b.Due.Reading()))
	})
	return shown
}
