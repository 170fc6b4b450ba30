package drivers

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

// A gauge remembers the most things that were under way at once.
type gauge struct {
	mutex     sync.Mutex
	now, most int
}

func (g *gauge) during(work func()) {
	g.add(1)
	work()
	g.add(-1)
}

func (g *gauge) add(n int) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.now += n
	g.most = max(g.most, g.now)
}

// A machine runs trials that are busy and then wait, in a bubble's virtual time.
type machine struct{ busy, alive gauge }

func (m *machine) trial(usage Usage) TrialFunc {
	return func(context.Context, int) (Trial, Usage, error) {
		m.alive.during(func() {
			m.busy.during(func() { time.Sleep(usage.Busy - time.Microsecond) })
			time.Sleep(usage.Wall - usage.Busy)
		})
		return Trial{}, usage, nil
	}
}

func TestSchedulerKeepsItsLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			cores := rapid.IntRange(1, 8).Draw(t, "cores")
			scheduler := NewScheduler(cores)
			var m machine
			var jobs sync.WaitGroup
			for range rapid.IntRange(1, 4).Draw(t, "jobs") {
				job := Job{Trials: rapid.IntRange(0, 40).Draw(t, "trials"), Parallel: rapid.IntRange(0, 3).Draw(t, "parallel"), Serial: rapid.Bool().Draw(t, "serial")}
				busy := time.Duration(rapid.IntRange(1, 300).Draw(t, "busy")) * time.Millisecond
				trial := m.trial(Usage{Busy: busy, Wall: busy + time.Duration(rapid.IntRange(0, 3000).Draw(t, "wait"))*time.Millisecond})
				jobs.Go(func() {
					var own gauge
					made := 0
					err := scheduler.Run(t.Context(), job, func(ctx context.Context, i int) (result Trial, usage Usage, err error) {
						own.during(func() { result, usage, err = trial(ctx, i) })
						return result, usage, err
					}, func(Trial) { made++ })
					if err != nil || made != job.Trials || job.Serial && own.most > 1 || job.Parallel > 0 && own.most > job.Parallel {
						t.Errorf("%+v: made %d trials, up to %d at once, with error %v", job, made, own.most, err)
					}
				})
			}
			jobs.Wait()
			if m.busy.most > cores || m.alive.most > MaxProcesses {
				t.Errorf("%d busy and %d alive on %d cores", m.busy.most, m.alive.most, cores)
			}
		})
	})
}

func TestSchedulerOverlapsWaiting(t *testing.T) {
	const startUp = 35 * time.Millisecond
	for wait, speedUp := range map[time.Duration]float64{0: 1.9, 100 * time.Millisecond: 3, time.Second: 10} {
		synctest.Test(t, func(t *testing.T) {
			var m machine
			started := time.Now()
			err := NewScheduler(2).Run(t.Context(), Job{Trials: 50}, m.trial(Usage{Busy: startUp, Wall: startUp + wait}), func(Trial) {})
			if got := float64(50*(startUp+wait)) / float64(time.Since(started)); err != nil || got < speedUp {
				t.Errorf("waiting %v: %.1f times the serial rate, want %v; error %v", wait, got, speedUp, err)
			}
		})
	}
}

func TestSchedulerStopsAJob(t *testing.T) {
	broken := errors.New("broken")
	for _, c := range []struct {
		ending Ending
		err    error
		want   int
	}{{TimedOut, nil, 1}, {Flooded, nil, 1}, {Crashed, nil, 1}, {Finished, nil, 5}, {Finished, broken, 1}} {
		started := 0
		err := NewScheduler(2).Run(t.Context(), Job{Trials: 5, Parallel: 1}, func(context.Context, int) (Trial, Usage, error) {
			started++
			return Trial{Ending: c.ending}, Usage{}, c.err
		}, func(Trial) {})
		if !errors.Is(err, c.err) || started != c.want {
			t.Errorf("%+v: started %d trials, with error %v", c, started, err)
		}
	}
}
