package chrome

import (
	"context"
	"fmt"
	"slices"

	"evbench/drivers"
	"evbench/programs"
)

// A series is the trials of one job.
type series struct {
	driver  *Driver
	pool    *pool
	browser *browser
	job     drivers.Job
	site    *site
	clicks  []click
	// parks says that the program cannot tell if its page has waited for it.
	parks bool
	// crowded lets pages load beside running programs, for trials whose delays do not count.
	crowded bool
}

// begin prepares a job. If it has clicks, an uncounted rehearsal finds their
// elements, as a page cannot be asked while its script is busy.
func (d *Driver) begin(ctx context.Context, job drivers.Job) (*series, error) {
	s := &series{driver: d, pool: &d.rendering, job: job, site: newSite(job.Program), clicks: clicksOf(job.Program)}
	if uses := s.site.uses(); !uses.Frames && !uses.Untracked && len(s.clicks) == 0 && !job.Program.Page {
		s.pool, s.parks = &d.plain, true
	}
	var err error
	if s.browser, err = s.pool.running(); err != nil {
		return nil, err
	}
	if len(s.clicks) == 0 {
		return s, nil
	}
	rehearsal := s.plan(nil)
	rehearsal.Rehearsal = true
	l, err := s.single(ctx, rehearsal)
	if err != nil {
		return nil, err
	}
	for _, aim := range l.aims {
		if aim.Point != nil {
			s.clicks[slices.IndexFunc(s.clicks, func(c click) bool { return c.Index == aim.Click })].point = *aim.Point
		}
	}
	return s, nil
}

func (s *series) plan(pace *pace) plan {
	p := s.site.plan(s.job.Timeout)
	p.Clicks, p.Pace = s.clicks, pace
	return p
}

// repeat makes the job's trials, each at the pace given for its number. The
// first runs by itself, and shows how the rest can overlap.
func (s *series) repeat(ctx context.Context, each func(drivers.Trial), paceOf func(int) *pace) error {
	shape := shape{size: 1, running: 1}
	for made, healthy := 0, true; made < s.job.Trials && healthy; {
		loads := make([]*load, min(shape.size, s.job.Trials-made))
		for i := range loads {
			loads[i] = newLoad(s.site, s.plan(paceOf(made+i)))
		}
		if err := s.batch(ctx, loads, shape); err != nil {
			return err
		}
		for _, l := range loads {
			l, err := s.review(ctx, l)
			if err != nil {
				return err
			}
			if made++; made == 1 {
				shape = s.shapeAfter(l)
			}
			healthy = healthy && l.trial.Ending == drivers.Finished
			each(l.trial)
		}
	}
	return nil
}

// single makes one trial.
func (s *series) single(ctx context.Context, p plan) (*load, error) {
	l := newLoad(s.site, p)
	if err := s.batch(ctx, []*load{l}, shape{size: 1, running: 1}); err != nil {
		return nil, err
	}
	return s.review(ctx, l)
}

// review returns the load, or makes the trial again if its plan fell short.
func (s *series) review(ctx context.Context, l *load) (*load, error) {
	again := l.plan
	again.Trial++
	switch ending := l.trial.Ending; {
	case ending == drivers.Finished && s.site.uses() != l.plan.Uses:
		// It loaded a script with APIs that the probe was not watching.
		again.Uses = s.site.uses()
		return s.single(ctx, again)
	case ending == drivers.Crashed && !l.plan.Eager:
		// Its lines died with it. If the program is the cause, a second load shows them.
		again.Eager = true
		if second, err := s.single(ctx, again); err != nil || second.trial.Ending == drivers.Crashed {
			return second, err
		}
	}
	return l, s.missedClick(l)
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
