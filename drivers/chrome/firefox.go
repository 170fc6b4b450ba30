package chrome

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"evbench/drivers"
	"evbench/programs"
	"evbench/timeline"
)

// A Firefox runs trials in one Firefox binary, one at a time, with the page, the server and the probe that Chrome has.
// It uses no debugging protocol: the probe is served as the page's first script, posts its reports to the server,
// and then asks it for the next page. So it cannot click, and loses the lines of a script that never yields.
type Firefox struct {
	runtime drivers.Runtime
	ctx     context.Context
	cancel  context.CancelCauseFunc
	// idle holds the tab, or nil if Firefox is not running, while no trial is under way.
	idle chan *firefoxTab
}

var _ drivers.Driver = (*Firefox)(nil)

// NewFirefox returns a driver that starts Firefox with its first job. The processes
// and their files are gone when Close returns, and soon after ctx ends.
func NewFirefox(ctx context.Context, rt drivers.Runtime) *Firefox {
	f := &Firefox{runtime: rt, idle: make(chan *firefoxTab, 1)}
	f.ctx, f.cancel = context.WithCancelCause(ctx)
	f.idle <- nil
	return f
}

// Runtime returns the binary that the driver runs.
func (f *Firefox) Runtime() drivers.Runtime { return f.runtime }

// Run makes default trials. A trial that does not finish ends the job.
func (f *Firefox) Run(ctx context.Context, job drivers.Job, each func(drivers.Trial)) error {
	return f.repeat(ctx, job, func(l *load) { each(l.trial) }, func(int) *pace { return nil })
}

// Stress makes fresh trials that spin at random marks.
func (f *Firefox) Stress(ctx context.Context, job drivers.Job, seed uint64, each func(drivers.Trial)) error {
	return f.repeat(ctx, job, func(l *load) { each(l.trial) }, func(trial int) *pace {
		return &pace{Seed: rand.New(rand.NewPCG(seed, uint64(trial))).Uint32() | 1}
	})
}

// Steer makes one fresh trial that spins where the schedule loses time.
func (f *Firefox) Steer(ctx context.Context, job drivers.Job, schedule []timeline.Mark, attempt int) (drivers.Trial, drivers.Script, error) {
	course := newCourse(schedule[:min(len(schedule), maxSteered)], attempt)
	job.Program, job.Trials = course.planInput(job.Program), 1
	var made *load
	if err := f.repeat(ctx, job, func(l *load) { made = l }, func(int) *pace { return course.pace() }); err != nil {
		return drivers.Trial{}, drivers.Script{}, err
	}
	script, err := standalone(made)
	return made.trial, script, err
}

// Close ends Firefox and removes its files. Call it once the other methods have returned.
func (f *Firefox) Close() error {
	f.cancel(errClosed)
	tab := <-f.idle
	f.idle <- nil
	if tab == nil {
		return nil
	}
	return tab.close()
}

func (f *Firefox) repeat(ctx context.Context, job drivers.Job, each func(*load), paceOf func(trial int) *pace) error {
	if clicks := job.Program.Clicks; len(clicks) > 0 {
		return &programs.Error{File: job.Program.Name, Line: clicks[0].Line, Message: "evbench cannot click in Firefox"}
	}
	s := newSite(job.Program)
	for made := 0; made < job.Trials; {
		p := s.plan(job.Timeout)
		p.Pace, p.Unwatched = paceOf(made), job.Unwatched
		l := newLoad(s, p)
		if err := f.visit(ctx, l, job.Serial || p.Uses.State); err != nil {
			return err
		}
		if l.trial.Ending != drivers.Finished {
			each(l)
			break
		}
		// A page that loaded a script with APIs that the probe was not watching is loaded again.
		if s.uses() == p.Uses {
			l.trial.CutShort = p.Uses.Unbounded
			each(l)
			made++
		}
	}
	return nil
}

// visit makes one trial. One that is apart shares neither its storage nor its process with any other.
func (f *Firefox) visit(ctx context.Context, l *load, apart bool) (err error) {
	var tab *firefoxTab
	select {
	case tab = <-f.idle:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { f.idle <- tab }()
	if tab == nil {
		tab, err = launchFirefox(f.ctx, f.runtime.Path)
		if err != nil {
			return fmt.Errorf("starting %s: %w", f.runtime.Path, err)
		}
	}
	err = tab.show(ctx, l, apart)
	if err != nil || l.trial.Ending != drivers.Finished {
		err, tab = errors.Join(err, tab.close()), nil
	}
	return err
}
