package chrome

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/programs"
)

// A series is the trials of one job.
type series struct {
	machine *machine
	pool    *pool
	browser *browser
	job     drivers.Job
	site    *site
	clicks  []click
	overlap overlap
	// plain says that the program sees neither frames nor the page's loading, so both may be cut short.
	plain bool
	// cached lets the program come from the browser's cache, and so start sooner.
	cached bool
	// crowded lets pages load beside running programs, for trials whose delays do not count.
	crowded bool
}

// begin prepares a job. If it has clicks, an uncounted rehearsal finds their
// elements, as a page cannot be asked while its script is busy.
func (d *Driver) begin(ctx context.Context, job drivers.Job) (*series, error) {
	s := &series{machine: d.machine, pool: &d.rendering, job: job, site: newSite(job.Program), clicks: clicksOf(job.Program)}
	if uses := s.site.uses(); !uses.Frames && !uses.Loading && !uses.Untracked && len(s.clicks) == 0 && !job.Program.Page {
		s.pool, s.plain, s.cached = &d.plain, true, true
	}
	s.overlap = overlap{width: 1, alone: !s.plain}
	running, err := s.pool.running()
	if err != nil {
		return nil, err
	}
	s.browser = running
	if len(s.clicks) == 0 {
		return s, nil
	}
	rehearsal := s.plan(nil)
	rehearsal.Clicks, rehearsal.Rehearsal = slices.Clone(s.clicks), true
	l, err := s.trial(ctx, rehearsal)
	if err != nil {
		return nil, err
	}
	for _, aim := range l.aims {
		if aim.Point != nil {
			c := &s.clicks[slices.IndexFunc(s.clicks, func(c click) bool { return c.Index == aim.Click })]
			c.Point, c.Patched = *aim.Point, false
		}
	}
	return s, nil
}

func (s *series) plan(pace *pace) plan {
	p := s.site.plan(s.job.Timeout)
	p.Clicks, p.Pace, p.Unwatched = s.clicks, pace, s.job.Unwatched
	return p
}

// repeat makes the job's trials, each at the pace given for its number. The
// first runs by itself, and shows how the rest can overlap.
func (s *series) repeat(ctx context.Context, each func(drivers.Trial), paceOf func(int) *pace) error {
	if s.job.Trials < 1 {
		return nil
	}
	first, err := s.trial(ctx, s.plan(paceOf(0)))
	if err != nil {
		return err
	}
	each(first.trial)
	s.overlap = s.overlapAfter(first)

	var mu sync.Mutex
	var stopped atomic.Bool
	stopped.Store(first.trial.Ending != drivers.Finished)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(s.overlap.width, cmp.Or(s.job.Parallel, maxWindows)))
	for i := 1; i < s.job.Trials && !stopped.Load(); i++ {
		group.Go(func() error {
			if stopped.Load() {
				return nil
			}
			l, err := s.trial(ctx, s.plan(paceOf(i)))
			if err != nil || l.trial.Ending != drivers.Finished {
				stopped.Store(true)
			}
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				each(l.trial)
			}
			return err
		})
	}
	return group.Wait()
}

// trial makes one trial, and makes it again if its plan fell short.
func (s *series) trial(ctx context.Context, p plan) (*load, error) {
	l := newLoad(s.site, p)
	if err := s.visit(ctx, l); errors.Is(err, context.Canceled) || errors.Is(err, errBrowserGone) {
		// chromedp reports a lost browser as a cancellation, and a cancellation loses the browser.
		return nil, cmp.Or(ctx.Err(), context.Cause(s.pool.ctx), errBrowserGone)
	} else if err != nil {
		return nil, err
	}
	p.Trial++
	switch ending := l.trial.Ending; {
	case ending == drivers.Finished && s.site.uses() != p.Uses:
		// It loaded a script with APIs that the probe was not watching.
		p.Uses = s.site.uses()
		return s.trial(ctx, p)
	case ending == drivers.Crashed && !p.Eager:
		// Its lines died with it. If the program is the cause, a second load shows them.
		p.Eager = true
		if second, err := s.trial(ctx, p); err != nil || second.trial.Ending == drivers.Crashed {
			return second, err
		}
	}
	if l.trial.Ending == drivers.Finished {
		l.trial.CutShort = p.Uses.Unbounded
	}
	return l, s.missedClick(l)
}

func (s *series) visit(ctx context.Context, l *load) error {
	turn, err := s.machine.take(ctx, s.overlap.alone)
	if err != nil {
		return err
	}
	defer turn.end()
	if s.overlap.yields {
		l.settled = turn.yield
	}
	l.cached = s.cached && !s.job.Program.Module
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
