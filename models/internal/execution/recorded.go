package execution

import (
	"math"
	"sort"
	"time"

	"evbench/timeline"
)

// readingError is how far the span between two readings can be from the time that passed:
// Date.now counts whole milliseconds, and Chrome blurs it.
const readingError = 1250 * time.Microsecond

// reading gives what the trial read next from a clock, if that was recorded.
func (f *follower) reading(source timeline.Clock) (float64, bool) {
	unread := f.unread[source]
	for len(unread) > 0 && unread[0].Marks < f.reached.Marks {
		unread = unread[1:]
	}
	f.unread[source] = unread
	if len(unread) == 0 || unread[0].Marks > f.reached.Marks {
		return 0, false
	}
	taken, value := &f.taken[source], unread[0].Value
	if taken.marks != f.reached.Marks {
		*taken = tally{marks: f.reached.Marks}
	}
	if taken.count == timeline.ReadingsKept && !f.TrustLast {
		return 0, false
	}
	// A frame's timestamp comes first, and is older than its callback.
	if taken.count == 0 || taken.count == 1 && source == timeline.Performance && f.inFrame() {
		next := sort.Search(len(unread), func(i int) bool { return unread[i].Marks > f.reached.Marks })
		taken.first, taken.last = value, unread[next-1].Value
		f.leaveRoomFor(spanBetween(taken.first, taken.last))
	}
	taken.count++
	f.unread[source] = unread[1:]
	f.anchors[source] = anchor{value, f.elapsed()}
	f.reach(source, value)
	if passed := f.earliest() - f.lastMarkAt(); f.Unpinned && passed > 0 {
		f.x.Clock.Require(f.marked.Add(passed.Truncate(f.x.Scale.Grain)), f.x.Clock.Read())
	}
	return f.distorted(source, value), true
}

func (f *follower) inFrame() bool {
	return f.reached.Marks > 0 && f.Marks[f.reached.Marks-1].Op == timeline.Enter && f.Marks[f.reached.Marks-1].Kind == timeline.Frame
}

// spanBetween is the least time that passed between two values of a clock.
func spanBetween(from, to float64) time.Duration {
	return max(time.Duration((to-from)*float64(time.Millisecond))-readingError, 0)
}

// leaveRoomFor makes the loop's readings so far end early enough for a span of the program's
// ahead of the next mark. Otherwise a replay could skip a busy-wait, and put a stall before it.
func (f *follower) leaveRoomFor(span time.Duration) {
	if span == 0 || f.released || !f.isPinned() || f.reached.Marks == len(f.Marks) {
		return
	}
	// A step of the wall clock must not put the end before the start.
	if latest := f.Marks[f.reached.Marks].At - span; latest >= f.earliest() {
		f.x.Clock.Pin(f.earliest()-f.x.Lag, latest+f.x.Lead)
		f.x.Clock.Read()
		f.pin()
	}
}

// waited counts a step of a busy-wait, whose readings are too many to be recorded.
func (f *follower) waited(source timeline.Clock, step time.Duration) {
	f.reach(source, f.taken[source].reached+timeline.Milliseconds(step))
}

// reach keeps the loop's next readings behind none that the program has had.
// Otherwise a replay could skip a busy-wait, and put a stall after it.
func (f *follower) reach(source timeline.Clock, value float64) {
	f.taken[source].reached = min(value, f.taken[source].last)
	if !f.released {
		f.pin()
	}
}

// earliest is the time that the trial had certainly reached, by its last mark and the program's readings since.
func (f *follower) earliest() time.Duration {
	at := f.lastMarkAt()
	for _, taken := range f.taken {
		if taken.marks != f.reached.Marks {
			continue
		}
		// Readings that span more than the marks around them come from a clock that was stepped.
		if next := f.reached.Marks; next == len(f.Marks) || f.lastMarkAt()+spanBetween(taken.first, taken.last) <= f.Marks[next].At {
			at = max(at, f.lastMarkAt()+spanBetween(taken.first, taken.reached))
		}
	}
	return at
}

// elapsed is the program's time, which is never behind the latest mark.
func (f *follower) elapsed() time.Duration {
	f.x.readings.last = max(f.x.readings.last, f.lastMarkAt())
	return f.x.elapsed()
}

// estimate stands in for a reading that was not recorded.
func (f *follower) estimate(source timeline.Clock) float64 {
	return f.distorted(source, f.anchors[source].value+timeline.Milliseconds(f.elapsed()-f.anchors[source].elapsed))
}

func (f *follower) distorted(source timeline.Clock, value float64) float64 {
	value += timeline.Milliseconds(f.x.distortion(source))
	if source == timeline.Wall {
		return math.Floor(value)
	}
	return value
}
