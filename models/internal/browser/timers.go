package browser

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

const (
	// A timer nested deeper than maxNesting waits at least clamp.
	maxNesting = 6
	clamp      = 4 * time.Millisecond
	// Timers shorter than preciseBelow have no leeway.
	preciseBelow = 32 * time.Millisecond
)

type timers struct {
	// all is indexed by id, less one.
	all []*timer
	// nesting is the level of the running timer, through its microtasks.
	nesting int
	// lastPrecise is when the latest short timer to run was due.
	lastPrecise clock.Instant
}

type timer struct {
	callback       *execution.Callback
	delay, leeway  time.Duration
	repeats, fired bool
	nesting        int
	task           *task
}

// hostStartTimer takes a function, the delay in whole milliseconds, the delay as asked, and whether it repeats.
func (p *page) hostStartTimer(args engine.Args) engine.Value {
	t := &timer{delay: milliseconds(args.At(1)), repeats: args.At(3).True(), nesting: p.timers.nesting + 1}
	api := "setTimeout"
	if t.repeats {
		api = "setInterval"
	}
	t.callback = p.x.Hold(api, args.At(0))
	t.callback.Asked = milliseconds(args.At(2))
	if t.delay >= preciseBelow {
		t.leeway = leeway
	}
	if t.nesting > maxNesting {
		t.delay = max(t.delay, clamp)
	}
	p.x.Watch(t.callback, timeline.Timer)
	due := p.x.Arm(t.callback).Add(t.delay)
	t.callback.Due = &due
	p.armTimer(t, due)
	p.timers.all = append(p.timers.all, t)
	return engine.Number(len(p.timers.all))
}

func (p *page) hostStopTimer(args engine.Args) engine.Value {
	if id := args.At(0).Int(); id > 0 && id <= len(p.timers.all) {
		p.remove(p.timers.all[id-1].task)
	}
	return engine.Undefined
}

func (p *page) armTimer(t *timer, due clock.Instant) {
	t.task = p.newTask("timers", t.callback, func() { p.fireTimer(t, due) })
	if t.task.deep = t.nesting > maxNesting; t.delay == 0 {
		p.post(t.task)
	} else {
		p.postDelayed(t.task, due, t.leeway)
	}
}

func (p *page) fireTimer(t *timer, due clock.Instant) {
	picked := p.x.Clock.Now()
	t.callback.Due = &due
	if t.leeway == 0 && t.delay > 0 {
		p.timers.lastPrecise = due
	} else if t.leeway > 0 && p.between(due, p.timers.lastPrecise) > 0 {
		p.x.Note("Chrome lets a timer of 32 ms or more wait up to 8 ms for a shorter one, which then runs first.")
		t.callback.Due = new(p.timers.lastPrecise)
	}
	if p.loading() || t.delay == 0 {
		p.x.Unmeasured()
	}
	p.timers.nesting = t.nesting
	p.perform(t.callback, func() *engine.Thrown {
		if t.repeats {
			p.repeatTimer(t, due, picked)
		}
		return p.x.Invoke(t.callback)
	})
	if p.timers.nesting = 0; !t.repeats {
		p.vm.Release(t.callback.Function)
	}
}

// repeatTimer arms an interval again, ahead of its callback.
func (p *page) repeatTimer(t *timer, due, picked clock.Instant) {
	next := picked
	if t.delay > 0 {
		// An interval that has had the page to itself has nothing to be out of step with.
		alone := t.fired && t.task.order == p.posts && p.nothingElseIsTimed()
		next = p.nextBeat(due, t.delay, picked, alone)
	}
	t.fired = true
	if t.nesting++; t.nesting > maxNesting && t.delay < clamp {
		next, t.delay = next.Add(clamp-t.delay), clamp
	}
	t.callback.Due = &next
	p.armTimer(t, next)
}

// nextBeat keeps an interval on its grid, and skips the beats that have been missed or are under a twentieth of it away.
func (p *page) nextBeat(due clock.Instant, interval time.Duration, picked clock.Instant, alone bool) clock.Instant {
	// This reading differs from picked only when following a real trial.
	entered := p.x.Clock.Read().Add(interval / 20)
	picked = picked.Add(interval / 20)
	beat := due.Add(interval)
	if missed := p.between(due, picked)/interval - 2; missed > 0 {
		beat = beat.Add(missed * interval)
	}
	if alone && p.between(entered, beat) > 0 {
		return beat
	}
	for p.x.Either(
		func() { p.x.Clock.RequireBefore(beat, picked) },
		func() { p.x.Clock.Require(picked, beat) },
		p.between(beat, entered) > 0) {
		beat = beat.Add(interval)
	}
	return beat
}

func (p *page) nothingElseIsTimed() bool {
	return len(p.arrivals) == 0 && len(p.delayed.heads(p.x.Clock)) == 0
}
