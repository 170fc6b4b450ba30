package browser

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

const (
	framePeriod = 16666 * time.Microsecond
	// After starvation without a frame, the next one outranks every task but input.
	starvation = 100 * time.Millisecond
	// exactRuns is how many runs of frames get a choice point for how they start.
	exactRuns = 3
)

// frames is the frame clock. Its phase is unknown at the start of each run of consecutive frames.
type frames struct {
	// callbacks is indexed by id, less one, with nil for those cancelled. Those from next on have yet to run.
	callbacks     []*execution.Callback
	next, waiting int
	// task is the coming frame, or nil.
	task      *task
	rendering bool
	// invalidated is the order of the first change to the document since the last frame, or 0.
	invalidated int

	// runs counts the runs, and length the frames of the latest.
	runs, length int
	// The last frame was requested, had its tick, began and ended at these times.
	requested, tick, began, ended clock.Instant
}

func (p *page) hostRequestFrame(args engine.Args) engine.Value {
	f := &p.frames
	callback := p.x.Hold("requestAnimationFrame", args.At(0))
	p.x.Watch(callback, timeline.Frame)
	p.x.Arm(callback)
	f.callbacks = append(f.callbacks, callback)
	f.waiting++
	p.requestNextFrame()
	return engine.Number(len(f.callbacks))
}

func (p *page) hostCancelFrame(args engine.Args) engine.Value {
	f := &p.frames
	if i := args.At(0).Int() - 1; i >= f.next && i < len(f.callbacks) && f.callbacks[i] != nil {
		f.callbacks[i] = nil
		if f.waiting--; f.waiting == 0 && f.task != nil && !p.deferring() {
			p.remove(f.task)
			f.task = nil
			p.hostInvalidate(nil)
		}
	}
	return engine.Undefined
}

// hostInvalidate notes a change that makes Chrome ask for a frame by itself.
func (p *page) hostInvalidate(engine.Args) engine.Value {
	if p.frames.invalidated == 0 {
		p.frames.invalidated = p.posts + 1
	}
	return engine.Undefined
}

// requestNextFrame asks for a frame if a callback wants one. During a frame, that waits for its end.
func (p *page) requestNextFrame() {
	f := &p.frames
	if f.task != nil || f.rendering || f.waiting == 0 && !p.deferring() {
		return
	}
	now := p.x.Clock.Now()
	f.task = p.newTask("rendering", &execution.Callback{API: "frame"}, p.render)
	if p.between(f.began, now) >= framePeriod || f.length > 1 && p.between(f.requested, now) > framePeriod+slight {
		f.length = 0 // a tick has gone by unused
	}
	switch f.length {
	case 0:
		f.runs++
		p.expect(f.task, now, now.Add(framePeriod))
	case 1:
		tick := p.secondTick()
		p.expect(f.task, tick, tick)
	default:
		tick := f.tick.Add(framePeriod)
		p.expect(f.task, tick, tick)
	}
	f.requested = now
}

// holdFirstFrame follows a script. A new page may get no frame until its scripts let it be shown.
func (p *page) holdFirstFrame() {
	if f := &p.frames; f.task != nil && f.runs == 1 && f.length == 0 {
		f.requested = p.x.Clock.Now()
		f.task.latest, f.task.typical = f.requested.Add(framePeriod), p.between(f.task.at, f.requested)+slight
	}
}

// secondTick fixes the phase. A run's first frame either waited for a tick, or
// was sent at once for one that had just passed, so that the second comes sooner.
func (p *page) secondTick() clock.Instant {
	f, c := &p.frames, p.x.Clock
	tick := f.tick.Add(framePeriod)
	sooner := func() {
		// The variable is the third tick, as the second may be before the clock's start.
		third := c.Between(f.tick, f.tick.Add(2*framePeriod))
		c.Overdue(third, f.tick.Add(framePeriod))
		tick = third.Add(-framePeriod)
	}
	if f.runs > exactRuns {
		sooner()
		return tick
	}
	waited := func() { tick = f.tick.Add(framePeriod) }
	p.x.Either(waited, func() {
		sooner()
		c.Overdue(f.requested, f.tick)
	}, true)
	return tick
}

// render is the rendering step.
func (p *page) render() {
	f := &p.frames
	f.tick, f.began = f.task.at, p.x.Clock.Now()
	f.task, f.invalidated, f.rendering = nil, 0, true
	if f.length++; f.waiting == 0 {
		f.length = 0
		p.x.Pass(p.source)
	}
	p.stopDeferring()
	for end, first := len(f.callbacks), true; f.next < end; {
		callback := f.callbacks[f.next]
		if f.next++; callback != nil {
			f.waiting--
			p.invoke(callback, engine.Boolean(first))
			p.vm.Release(callback.Function)
			first = false
		}
	}
	f.rendering, f.ended = false, p.x.Clock.Now()
	p.x.Unmeasured()
	p.startIdlePeriod()
}

func (p *page) starved() bool { return p.between(p.frames.ended, p.x.Clock.Now()) >= starvation }

// passWithFrame puts the frame ahead of a queued task of no lower priority.
func (c *contest) passWithFrame(arrived, now clock.Instant) {
	f := &c.frames
	c.x.Clock.Require(arrived, now)
	starved := func() { c.x.Clock.Require(f.ended.Add(starvation), now) }
	switch first := f.length == 0; {
	case c.starved():
	case first && c.loading():
		// A new page is owed a frame before its script starts.
	case c.ties(f.task) && f.task.order < c.queued.order:
		if c.between(arrived, c.queued.at) >= 0 {
			c.x.Clock.Require(arrived, c.queued.at)
		} else {
			c.x.Cheaper(func() { c.x.Clock.Require(arrived, c.queued.at) }, starved)
		}
	case !first:
		starved()
	case !c.ties(f.task) || f.invalidated == 0 || f.invalidated > c.queued.order:
		c.x.Assume(frameUnderWay)
	}
}

func (f *frames) pending() []*execution.Callback {
	return slices.DeleteFunc(slices.Clone(f.callbacks[f.next:]), func(c *execution.Callback) bool { return c == nil })
}
