package drivers

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// MaxProcesses bounds the trials under way, and so their memory, on a machine with fewer cores.
const MaxProcesses = 24

// Usage is how one process spent its time.
type Usage struct {
	// Busy is the part of Wall in which it wanted a core, start-up included.
	Busy, Wall time.Duration
}

// mostlyWaits says that trials finish sooner staggered on half of the cores
// than with a core each. It is false of the zero Usage.
func (u Usage) mostlyWaits() bool { return 2*u.Busy < u.Wall }

// A Scheduler shares the cores among the processes of any number of jobs.
//
// A process that is busy for most of its life has a core to itself throughout.
// One that mostly waits gives its core up once it has had the time that it
// needs. Those start on half of the cores only, so that a timer that comes due
// finds one free.
type Scheduler struct {
	cores, staggered, processes, serial *semaphore.Weighted
}

// NewScheduler returns a scheduler for so many cores.
func NewScheduler(cores int) *Scheduler {
	return &Scheduler{
		cores:     semaphore.NewWeighted(int64(cores)),
		staggered: semaphore.NewWeighted(int64(max(cores/2, 1))),
		processes: semaphore.NewWeighted(int64(max(cores, MaxProcesses))),
		serial:    semaphore.NewWeighted(1),
	}
}

// Admit waits until a process with the expected usage may start. The caller
// calls done when it has ended. No two serial processes overlap.
func (s *Scheduler) Admit(ctx context.Context, expected Usage, serial bool) (done func(), err error) {
	forLife, whileBusy := gates{s.processes}, gates{s.cores}
	if serial {
		forLife = gates{s.serial, s.processes}
	}
	if expected.mostlyWaits() {
		whileBusy = gates{s.staggered, s.cores}
	}
	if err := slices.Concat(forLife, whileBusy).acquire(ctx); err != nil {
		return nil, err
	}
	idle := sync.OnceFunc(whileBusy.release)
	if expected.mostlyWaits() {
		time.AfterFunc(expected.Busy, idle)
	}
	return func() {
		idle()
		forLife.release()
	}, nil
}

type gates []*semaphore.Weighted

func (g gates) acquire(ctx context.Context) error {
	for i, gate := range g {
		if err := gate.Acquire(ctx, 1); err != nil {
			g[:i].release()
			return err
		}
	}
	return nil
}

func (g gates) release() {
	for _, gate := range g {
		gate.Release(1)
	}
}

// A TrialFunc makes a job's trial with this index.
type TrialFunc func(ctx context.Context, index int) (Trial, Usage, error)

// Run makes a job's trials, as many at once as its earlier ones show to be
// harmless. A trial that does not finish ends the job, as the next would cost as much.
func (s *Scheduler) Run(ctx context.Context, job Job, trial TrialFunc, each func(Trial)) error {
	group, running := errgroup.WithContext(ctx)
	if job.Parallel > 0 {
		group.SetLimit(job.Parallel)
	}
	var seen history
	for index := range job.Trials {
		admitted := make(chan bool)
		group.Go(func() error {
			done, err := s.Admit(running, seen.expected(), job.Serial)
			if err != nil {
				close(admitted)
				return err
			}
			defer done()
			wanted := !seen.over()
			admitted <- wanted
			if !wanted {
				return nil
			}
			result, usage, err := trial(running, index)
			if err == nil {
				seen.add(result, usage, each)
			}
			return err
		})
		if !<-admitted {
			break
		}
	}
	return group.Wait()
}

// A history is what a job's finished trials have shown.
type history struct {
	mutex  sync.Mutex
	recent []Usage
	ended  bool
}

func (h *history) add(trial Trial, usage Usage, each func(Trial)) {
	const remembered = 5
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.recent = append(h.recent[max(len(h.recent)+1-remembered, 0):], usage)
	h.ended = h.ended || trial.Ending != Finished
	each(trial)
}

func (h *history) over() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.ended
}

// expected is the median of the recent trials, so it follows the machine's load.
func (h *history) expected() Usage {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if len(h.recent) == 0 {
		return Usage{}
	}
	sorted := slices.SortedFunc(slices.Values(h.recent), func(a, b Usage) int { return cmp.Compare(a.Busy, b.Busy) })
	return sorted[len(sorted)/2]
}
