package chrome

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/internal/timeline"
)

const (
	// maxWindows caps the trials under way in one driver.
	maxWindows = 8
	// headStart is how long a program has to itself after its load event.
	headStart = 2 * time.Millisecond
)

// A shape says how a job's trials overlap. Loading a page takes more than a core,
// which would delay a neighbour's timers. So the pages of a batch load together,
// up to the request for the program, and then start one by one.
type shape struct {
	// size is the number of trials in a batch, and running how many may have started and not ended.
	size, running int
	// waits says that the processor is free once all have started.
	waits bool
}

// shapeAfter picks the shape of the trials that follow a job's first.
func (s *series) shapeAfter(first *load) shape {
	length := first.ended.Sub(first.loaded)
	idle := !first.loaded.IsZero() && busyTime(first.trial.Record) < length/5
	cores := s.driver.cores
	chosen := shape{size: 2 * cores, running: cores}
	switch {
	case s.job.Serial:
		chosen = shape{size: 1, running: 1}
	case idle && length > 120*time.Millisecond:
		chosen = shape{size: maxWindows, running: maxWindows, waits: true}
	case idle && length > 10*time.Millisecond && s.parks:
		chosen = shape{size: maxWindows, running: maxWindows}
	case !s.parks && !s.crowded:
		chosen = shape{size: 1, running: 1}
	}
	chosen.size = min(chosen.size, cmp.Or(s.job.Parallel, maxWindows))
	return chosen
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
			polling += duration(last.Value - first.Value)
		}
	}
	return max(inside, polling)
}

// batch shows each load in a window of its own.
func (s *series) batch(ctx context.Context, loads []*load, shape shape) error {
	// A lone trial that cannot see frames leaves room for other jobs.
	cores := int64(s.driver.cores)
	if len(loads) == 1 && s.parks {
		cores = 1
	}
	if err := s.driver.windows.Acquire(ctx, int64(len(loads))); err != nil {
		return err
	}
	defer s.driver.windows.Release(int64(len(loads)))
	if err := s.driver.processor.Acquire(ctx, cores); err != nil {
		return err
	}
	yield := sync.OnceFunc(func() { s.driver.processor.Release(cores) })
	defer yield()

	group, ctx := errgroup.WithContext(ctx)
	for _, l := range loads {
		l.parks = s.parks && len(loads) > 1
		group.Go(func() error { return s.visit(ctx, l) })
	}
	startInTurn(ctx, loads, shape.running)
	if shape.waits {
		yield()
	}
	return group.Wait()
}

func startInTurn(ctx context.Context, loads []*load, running int) {
	await := func(l *load, event <-chan struct{}) {
		select {
		case <-event:
		case <-l.done:
		case <-ctx.Done():
		}
	}
	for _, l := range loads {
		await(l, l.ready.happened)
	}
	for i, l := range loads {
		if i > 0 {
			previous := loads[i-1]
			await(previous, previous.settled.happened)
		}
		if i >= running {
			await(loads[i-running], nil)
		}
		l.admitted.fire()
	}
}

func (s *series) visit(ctx context.Context, l *load) error {
	w, err := s.pool.take(ctx, s.browser)
	if err != nil {
		return err
	}
	err = w.show(ctx, l)
	if err != nil || l.trial.Ending != drivers.Finished || s.job.Serial || s.site.uses().State || s.missedClick(l) != nil {
		go w.close()
	} else {
		s.pool.put(w)
	}
	return err
}

// A signal is an event that happens once.
type signal struct {
	happened chan struct{}
	fire     func()
}

func newSignal() signal {
	happened := make(chan struct{})
	return signal{happened, sync.OnceFunc(func() { close(happened) })}
}
