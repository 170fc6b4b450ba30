package compare

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math"
	"time"

	"evbench/results"
	"evbench/timeline"
)

const (
	// Slack is how late the median timer may be and still agree.
	Slack = 3 * time.Millisecond
	// granularity is how early a timer can seem: Node's clock counts whole milliseconds, and can be a coarse one.
	granularity = 2 * time.Millisecond
	// dispatch is the most that the loop's own work between two ready callbacks is charged.
	dispatch = 200 * time.Microsecond
	// ownWork allows for what a runtime does after a callback in every trial alike, such as finishing a page's load.
	// It is twice the most that the examples showed, which was 2.5 ms in Chrome on two busy cores.
	ownWork = 5 * time.Millisecond
)

// A site is the timers of one line and one requested delay.
type site struct {
	place timeline.Place
	asked time.Duration
	// stretch is set where it is only some firings of an interval.
	stretch results.Firings
}

func (s site) compare(other site) int {
	return cmp.Or(s.place.Compare(other.place), cmp.Compare(s.asked, other.asked), s.stretch.From-other.stretch.From)
}

// A firing is one run of a timer's callback.
type firing struct {
	site
	// mark is the index of its Enter.
	mark int
	// number counts the firings of one timer from 1.
	number int
	// delay counts from its last arming.
	delay time.Duration
	early bool
}

// firings measures the timers in a real trial's marks, or in a model's.
func firings(marks []timeline.Mark) []firing {
	type state struct {
		site
		armed, since time.Duration
		beats, fired int
	}
	timers := map[timeline.Callback]*state{}
	var all []firing
	for i, mark := range marks {
		t := timers[mark.Callback]
		switch {
		case mark.Kind != timeline.Timer && mark.Kind != timeline.Sleep:
		case mark.Op == timeline.Arm && t == nil:
			if mark.Asked > math.MaxInt32*time.Millisecond {
				mark.Asked = 0 // it overflows, in both runtimes
			}
			timers[mark.Callback] = &state{site: site{place: mark.Place, asked: mark.Asked}, armed: mark.At, since: mark.At}
		case mark.Op == timeline.Arm:
			// Node picks a due timer before it runs ticks, and fires it even if they refresh it.
			t.beats = 0
			if mark.At-t.since >= t.asked-granularity {
				t.beats = -1
			}
			t.armed, t.since = mark.At, mark.At
		case mark.Op == timeline.Enter && t != nil:
			// After one late beat the next may come sooner, but never ahead of the count from the arming.
			t.beats++
			t.fired++
			early := mark.At-t.armed < time.Duration(t.beats)*t.asked.Truncate(time.Millisecond)-granularity
			all = append(all, firing{t.site, i, t.fired, mark.At - t.since, early})
			t.since = mark.At
		}
	}
	return all
}

// A lateness is what came between a timed callback's being ready, by the loop's rules, and its running.
type lateness struct {
	// ahead is the measured run time of the code ahead of it, and left is all the rest.
	ahead, left time.Duration
	// idle is how long the loop had nothing to run before it was ready.
	idle time.Duration
}

// certain is what is left, less what the runtime's own work just after the last callback could account for.
func (l lateness) certain() time.Duration { return l.left - max(ownWork-l.idle, 0) }

// latenesses holds each timed callback against the model's schedule, and gives the results by mark.
func latenesses(marks []timeline.Mark, expectations []timeline.Expectation) map[int]lateness {
	late := make(map[int]lateness, len(expectations))
	// lag is how far the trial is behind the schedule, as of the previous mark.
	var lag time.Duration
	for i := 1; i < len(marks) && len(expectations) > 0; i++ {
		at, previous := marks[i].At, marks[i-1].At
		e := expectations[0]
		if e.Mark != i {
			if marks[i].Op == timeline.Enter {
				lag = 0 // the model gives this callback no time of its own
			}
			continue
		}
		expectations = expectations[1:]
		ready, free := marks[e.From].At+e.After, previous-lag+min(at-previous, e.Busy+dispatch)
		left := at - max(ready, free)
		if e.Unmeasured && left > Slack {
			lag = 0
			continue
		}
		lag, late[i] = max(left, 0), lateness{ahead: max(free-ready, 0), left: left, idle: max(ready-free, 0)}
	}
	return late
}

var sequenceSeed = maphash.MakeSeed()

// sequence hashes which marks there are, and not when.
func sequence(marks []timeline.Mark, include func(timeline.Mark) bool) uint64 {
	var hash maphash.Hash
	hash.SetSeed(sequenceSeed)
	var record []byte
	for _, mark := range marks {
		if include(mark) {
			record = append(append(record[:0], byte(mark.Op)), mark.Kind...)
			record = binary.AppendVarint(binary.AppendVarint(record, int64(mark.Index)), int64(mark.Asked))
			_, _ = hash.Write(record) // it never fails
		}
	}
	return hash.Sum64()
}
