package execution

import (
	"math"
	"time"

	"evbench/internal/timeline"
)

// reading gives what the trial read next from a clock, if that was recorded.
func (f *follower) reading(source timeline.Clock) (float64, bool) {
	unread := f.unread[source]
	for len(unread) > 0 && unread[0].Marks < f.Progress.Marks {
		unread = unread[1:]
	}
	f.unread[source] = unread
	if len(unread) == 0 || unread[0].Marks > f.Progress.Marks {
		return 0, false
	}
	if f.taken[source].marks != f.Progress.Marks {
		f.taken[source] = tally{marks: f.Progress.Marks}
	}
	if f.taken[source].count == timeline.ReadingsKept && !f.TrustLast {
		return 0, false
	}
	f.taken[source].count++
	f.unread[source] = unread[1:]
	f.anchors[source] = anchor{unread[0].Value, f.elapsed()}
	return f.distorted(source, unread[0].Value), true
}

// elapsed is the program's time, which is never behind the latest mark.
func (f *follower) elapsed() time.Duration {
	f.x.readings.last = max(f.x.readings.last, f.lastMarkAt())
	return f.x.elapsed()
}

// estimate stands in for a reading that was not recorded.
func (f *follower) estimate(source timeline.Clock) float64 {
	return f.distorted(source, f.anchors[source].value+Milliseconds(f.elapsed()-f.anchors[source].elapsed))
}

func (f *follower) distorted(source timeline.Clock, value float64) float64 {
	value += Milliseconds(f.x.distortion(source))
	if source == timeline.Wall {
		return math.Floor(value)
	}
	return value
}
