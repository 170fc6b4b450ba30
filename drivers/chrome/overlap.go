package chrome

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"evbench/timeline"
)

const (
	// maxWindows caps the trials under way in one driver.
	maxWindows = 8
	// headStart is how long after its load event a program that mostly waits has the processor to itself.
	headStart = 3 * time.Millisecond
)

// An overlap says how a job's trials share the machine. Loading a page takes
// more than a core, so pages that load side by side delay each other's timers.
type overlap struct {
	// width is how many trials may be under way.
	width int
	// alone takes the whole processor for each, and not just one core.
	alone bool
	// yields hands the processor on once a trial has had its head start.
	yields bool
}

// overlapAfter picks the overlap for the trials that follow a job's first.
func (s *series) overlapAfter(first *load) overlap {
	length := first.ended.Sub(first.loaded)
	// A neighbour can move a frame or tip a race with a very short timer, which only long trials are worth.
	delicate := !s.plain || slices.ContainsFunc(first.trial.Marks, func(mark timeline.Mark) bool {
		return mark.Asked > 0 && mark.Asked < headStart
	})
	long := length > 120*time.Millisecond || !delicate && length > 15*time.Millisecond
	switch {
	case s.job.Serial || first.loaded.IsZero():
		return overlap{width: 1, alone: true}
	case long && busyTime(first.trial.Record) < length/5:
		return overlap{width: maxWindows, alone: true, yields: true}
	case s.crowded || s.plain && busyTime(first.trial.Record) > 60*time.Millisecond:
		return overlap{width: s.machine.cores}
	}
	return overlap{width: 1, alone: true}
}

// busyTime is the time spent inside callbacks or polling a clock, whichever is more.
func busyTime(record timeline.Record) time.Duration {
	var inside, polling, entered time.Duration
	for _, mark := range record.Marks {
		switch mark.Op {
		case timeline.Enter:
			entered = mark.At
		case timeline.Leave:
			inside += mark.At - entered
		}
	}
	// A run of readings longer than is kept is a busy-wait.
	for i, last := range record.Readings[min(timeline.ReadingsKept, len(record.Readings)):] {
		if first := record.Readings[i]; first.Marks == last.Marks && first.Clock == last.Clock {
			polling += timeline.Duration(last.Value - first.Value)
		}
	}
	return max(inside, polling)
}

// A machine shares the processor and the windows among the trials of all jobs.
type machine struct {
	cores              int
	processor, windows *semaphore.Weighted
}

func newMachine() *machine {
	cores := min(runtime.GOMAXPROCS(0), maxWindows/2)
	return &machine{cores, semaphore.NewWeighted(int64(cores)), semaphore.NewWeighted(maxWindows)}
}

// A turn is a trial's right to a window and to the processor.
type turn struct {
	// yield gives up the processor but keeps the window. end gives up both.
	yield, end func()
}

func (m *machine) take(ctx context.Context, alone bool) (turn, error) {
	cores := int64(1)
	if alone {
		cores = int64(m.cores)
	}
	if err := m.windows.Acquire(ctx, 1); err != nil {
		return turn{}, err
	}
	if err := m.processor.Acquire(ctx, cores); err != nil {
		m.windows.Release(1)
		return turn{}, err
	}
	yield := sync.OnceFunc(func() { m.processor.Release(cores) })
	return turn{yield: yield, end: func() {
		yield()
		m.windows.Release(1)
	}}, nil
}
