package replay

import (
	"sort"
	"time"

	"evbench/timeline"
)

// readingError is how far the span between two readings can be from the time that passed:
// Date.now counts whole milliseconds, and Chrome blurs it.
const readingError = 1250 * time.Microsecond

// Reading gives what the trial read next from a clock, if that was recorded.
func (f *Follower) Reading(source timeline.Clock) (float64, bool) {
	unread := f.unread[source]
	for len(unread) > 0 && unread[0].Marks < f.Matched {
		unread = unread[1:]
	}
	f.unread[source] = unread
	if len(unread) == 0 || unread[0].Marks > f.Matched {
		return 0, false
	}
	taken, value := &f.taken[source], unread[0].Value
	if taken.marks != f.Matched {
		*taken = tally{marks: f.Matched}
	}
	if taken.count == timeline.ReadingsKept && !f.TrustLast {
		return 0, false
	}
	// A frame's timestamp comes first, and is older than its callback.
	if taken.count == 0 || taken.count == 1 && source == timeline.Performance && f.inFrame() {
		next := sort.Search(len(unread), func(i int) bool { return unread[i].Marks > f.Matched })
		taken.first, taken.last = value, unread[next-1].Value
		f.leaveRoomFor(spanBetween(taken.first, taken.last))
	}
	taken.count++
	f.unread[source] = unread[1:]
	return value, true
}

// Read says that the program has been given a value that Reading returned.
func (f *Follower) Read(source timeline.Clock, value float64) {
	f.reach(source, value)
	if passed := f.earliest() - f.LastMarkAt(); f.Unpinned && passed > 0 {
		f.clock.Require(f.marked.Add(passed.Truncate(f.Grain)), f.clock.Read())
	}
}

func (f *Follower) inFrame() bool {
	return f.Matched > 0 && f.Marks[f.Matched-1].Op == timeline.Enter && f.Marks[f.Matched-1].Kind == timeline.Frame
}

// spanBetween is the least time that passed between two values of a clock.
func spanBetween(from, to float64) time.Duration {
	return max(time.Duration((to-from)*float64(time.Millisecond))-readingError, 0)
}

// leaveRoomFor makes the loop's readings so far end early enough for a span of the program's
// ahead of the next mark. Otherwise a replay could skip a busy-wait, and put a stall before it.
func (f *Follower) leaveRoomFor(span time.Duration) {
	if span == 0 || f.released || !f.IsPinned() || f.Matched == len(f.Marks) {
		return
	}
	// A step of the wall clock must not put the end before the start.
	if latest := f.Marks[f.Matched].At - span; latest >= f.earliest() {
		f.clock.Pin(f.earliest()-f.Lag, latest+f.Lead)
		f.clock.Read()
		f.pin()
	}
}

// Waited counts a step of a busy-wait, whose readings are too many to be recorded.
func (f *Follower) Waited(source timeline.Clock, step time.Duration) {
	f.reach(source, f.taken[source].reached+timeline.Milliseconds(step))
}

// reach keeps the loop's next readings behind none that the program has had.
// Otherwise a replay could skip a busy-wait, and put a stall after it.
func (f *Follower) reach(source timeline.Clock, value float64) {
	f.taken[source].reached = min(value, f.taken[source].last)
	if !f.released {
		f.pin()
	}
}

// earliest is the time that the trial had certainly reached, by its last mark and the program's readings since.
func (f *Follower) earliest() time.Duration {
	at := f.LastMarkAt()
	for _, taken := range f.taken {
		if taken.marks != f.Matched {
			continue
		}
		// Readings that span more than the marks around them come from a clock that was stepped.
		if next := f.Matched; next == len(f.Marks) || f.LastMarkAt()+spanBetween(taken.first, taken.last) <= f.Marks[next].At {
			at = max(at, f.LastMarkAt()+spanBetween(taken.first, taken.reached))
		}
	}
	return at
}
