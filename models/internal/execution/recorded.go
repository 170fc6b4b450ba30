package execution

import (
	"math"
	"sort"
	"time"

	"evbench/timeline"
)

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
	if f.taken[source].marks != f.reached.Marks {
		f.taken[source] = tally{marks: f.reached.Marks}
	}
	if f.taken[source].count == timeline.ReadingsKept && !f.TrustLast {
		return 0, false
	}
	if f.taken[source].count == 0 {
		f.leaveRoomFor(unread)
	}
	f.taken[source].count++
	f.unread[source] = unread[1:]
	f.anchors[source] = anchor{unread[0].Value, f.elapsed()}
	return f.distorted(source, unread[0].Value), true
}

// leaveRoomFor makes the loop's readings so far end early enough for those of the program that lie
// ahead of the next mark. Otherwise a replay could skip a busy-wait, and put a stall before it.
func (f *follower) leaveRoomFor(unread []timeline.Reading) {
	// Date.now counts whole milliseconds, and Chrome blurs it.
	const doubt = 1250 * time.Microsecond
	last := sort.Search(len(unread), func(i int) bool { return unread[i].Marks > f.reached.Marks }) - 1
	span := time.Duration((unread[last].Value-unread[0].Value)*float64(time.Millisecond)) - doubt
	if span <= 0 || f.released || f.reached.Marks == len(f.Marks) {
		return
	}
	// A step of the wall clock must not put the end before the start.
	if latest := f.Marks[f.reached.Marks].At - span; latest >= f.lastMarkAt() {
		f.x.Clock.Pin(f.lastMarkAt()-f.x.Lag, latest+f.x.Lead)
		f.x.Clock.Read()
		f.pin()
	}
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
