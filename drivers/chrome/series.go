package chrome

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/programs"
)

// A series is the trials of one job.
type series struct {
	driver  *Driver
	browser *browser
	job     drivers.Job
	site    *site
	clicks  []click
}

// begin prepares a job. If it has clicks, an uncounted rehearsal finds their
// elements, as a page cannot be asked while its script is busy.
func (d *Driver) begin(ctx context.Context, job drivers.Job) (*series, error) {
	b, err := d.pool.running()
	if err != nil {
		return nil, err
	}
	s := &series{driver: d, browser: b, job: job, site: newSite(job.Program), clicks: clicksOf(job.Program)}
	if len(s.clicks) == 0 {
		return s, nil
	}
	rehearsal, err := s.trial(ctx, func(p *plan) { p.Rehearsal = true })
	if err != nil {
		return nil, err
	}
	for _, aim := range rehearsal.aims {
		if aim.Point != nil {
			s.clicks[slices.IndexFunc(s.clicks, func(c click) bool { return c.Index == aim.Click })].point = *aim.Point
		}
	}
	return s, nil
}

// repeat makes the job's trials, each at the pace given for its number.
func (s *series) repeat(ctx context.Context, paceOf func(int) *pace, each func(drivers.Trial)) error {
	var mu sync.Mutex
	stopped := false
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(lanes())
	for i := range s.job.Trials {
		group.Go(func() error {
			mu.Lock()
			skip := stopped
			mu.Unlock()
			if skip {
				return nil
			}
			l, err := s.trial(ctx, func(p *plan) { p.Pace = paceOf(i) })
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			stopped = stopped || l.trial.Ending != drivers.Finished
			each(l.trial)
			return nil
		})
	}
	return group.Wait()
}

// trial makes one trial. It starts over when a load shows that the plan fell short.
func (s *series) trial(ctx context.Context, adjust func(*plan)) (*load, error) {
	var crashed *load
	for {
		p := s.site.plan()
		p.Clicks, p.Eager = s.clicks, crashed != nil
		adjust(&p)
		l := newLoad(s.site, p)
		if err := s.visit(ctx, l); err != nil {
			return nil, err
		}
		switch ending := l.trial.Ending; {
		case crashed != nil && ending != drivers.Crashed:
			return crashed, nil
		case crashed == nil && ending == drivers.Crashed:
			// Its lines died with it. If the program is the cause, a second load will show them.
			crashed = l
		case ending == drivers.Finished && s.site.uses() != p.Uses:
			// It loaded a script with APIs that the probe was not watching.
		default:
			return l, s.missedClick(l)
		}
	}
}

func (s *series) visit(ctx context.Context, l *load) error {
	if err := s.driver.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.driver.turns.Release(1)
	w, err := s.driver.pool.take(ctx, s.browser)
	if err != nil {
		return err
	}
	err = w.show(ctx, l, s.job.Timeout)
	if err != nil || l.trial.Ending != drivers.Finished || s.job.Serial || s.site.uses().State || s.missedClick(l) != nil {
		go w.close()
	} else {
		s.driver.pool.put(w)
	}
	return err
}

func (s *series) missedClick(l *load) error {
	for _, aim := range l.aims {
		if aim.Missing {
			directive := s.job.Program.Clicks[aim.Click]
			message := fmt.Sprintf("nothing to click: no element matches %q at %v", directive.Selector, directive.At)
			return &programs.Error{File: s.job.Program.Name, Line: directive.Line, Message: message}
		}
	}
	return nil
}
