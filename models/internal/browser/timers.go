package browser

import (
	"fmt"
	"time"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/search"
	"evbench/timeline"
)

// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/core/scheduler/dom_timer.cc
const (
	// A timer nested deeper than maxNesting waits at least clamp. Older releases have oldMaxNesting.
	maxNesting, oldMaxNesting = 6, 4
	clamp                     = 4 * time.Millisecond
	// Timers shorter than preciseBelow have no leeway.
	preciseBelow = 32 * time.Millisecond
)

// timers is setTimeout and setInterval.
type timers struct {
	*agent
	// all is indexed by id, less one.
	all []*timer
	// nesting is the level of the running timer, through its microtasks.
	nesting int
	// lastPrecise is when the latest short timer to run was due.
	lastPrecise clock.Instant
	// These are nil until a program first depends on them, in a release that may go either way.
	oldNesting, oldIntervalFloor *bool
}

type timer struct {
	callback       *execution.Callback
	delay, leeway  time.Duration
	repeats, fired bool
	nesting        int
	task           *scheduler.Task
}

// hostStart takes a function, the delay in whole milliseconds, the delay as asked, and whether it repeats.
func (ts *timers) hostStart(function engine.Value, delayMS, askedMS float64, repeats bool) int {
	t := &timer{delay: milliseconds(delayMS), repeats: repeats, nesting: ts.nesting + 1}
	api := "setTimeout"
	if t.repeats {
		api = "setInterval"
	}
	t.callback = ts.x.Hold(api, function)
	t.callback.Asked = milliseconds(askedMS)
	if t.delay >= preciseBelow {
		t.leeway = ts.build.leeway()
	}
	if ts.isClamped(t) {
		t.delay = max(t.delay, clamp)
	}
	if t.repeats && t.delay == 0 && ts.follows(&ts.oldIntervalFloor) {
		t.delay = time.Millisecond
	}
	ts.x.Watch(t.callback, timeline.Timer)
	due := ts.x.Arm(t.callback).Add(t.delay)
	t.callback.Due = &due
	ts.arm(t, due)
	ts.all = append(ts.all, t)
	return len(ts.all)
}

func (ts *timers) hostStop(id int) {
	if id > 0 && id <= len(ts.all) {
		ts.tasks.Cancel(ts.all[id-1].task)
	}
}

func (ts *timers) isClamped(t *timer) bool {
	return t.nesting > maxNesting || t.nesting > oldMaxNesting && ts.follows(&ts.oldNesting)
}

// follows reports whether this Chrome has an old rule. Where that is not known, it is one choice for the whole execution.
func (ts *timers) follows(oldRule **bool) bool {
	if !ts.build.before(currentTimers) {
		return false
	}
	if *oldRule == nil {
		ts.x.Note(fmt.Sprintf("Releases of Chrome before %d differ in how they clamp timers, so both ways are listed.", currentTimers))
		*oldRule = new(ts.x.Either(search.Always, search.Always, false))
	}
	return **oldRule
}

func (ts *timers) arm(t *timer, due clock.Instant) {
	t.task = ts.tasks.NewTask("timers", t.callback, func() { ts.fire(t, due) })
	t.task.HighNesting = ts.isClamped(t)
	if t.delay == 0 {
		ts.tasks.Post(t.task)
	} else {
		ts.tasks.PostDelayed(t.task, due, t.leeway)
	}
}

func (ts *timers) fire(t *timer, due clock.Instant) {
	picked := ts.x.Clock.Now()
	t.callback.Due = &due
	if t.leeway == 0 && t.delay > 0 {
		ts.lastPrecise = due
	} else if t.leeway > 0 && ts.tasks.Between(due, ts.lastPrecise) > 0 {
		ts.x.Note(fmt.Sprintf("Chrome lets a timer of 32 ms or more wait up to %d ms for a shorter one, which then runs first.", t.leeway.Milliseconds()))
		t.callback.Due = new(ts.lastPrecise)
	}
	if ts.tasks.Loading() || t.delay == 0 || t.leeway > 0 && ts.build.hasCoarseTimers() {
		ts.x.Unmeasured()
	}
	ts.nesting = t.nesting
	ts.perform(t.callback, func() *engine.Thrown {
		if t.repeats {
			ts.repeat(t, due, picked)
		}
		return ts.x.Invoke(t.callback)
	})
	ts.nesting = 0
	if !t.repeats {
		ts.vm.Release(t.callback.Function)
	}
}

// repeat arms an interval again, ahead of its callback.
func (ts *timers) repeat(t *timer, due, picked clock.Instant) {
	next := picked
	if t.delay > 0 {
		next = ts.nextBeat(t, due, picked)
	}
	t.fired = true
	t.nesting++
	if t.delay < clamp && ts.isClamped(t) {
		next, t.delay = next.Add(clamp-t.delay), clamp
	}
	t.callback.Due = &next
	ts.arm(t, next)
}

// nextBeat keeps an interval on its grid, and skips the beats that have been missed or are under a twentieth of it away.
// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/platform/timer.cc
func (ts *timers) nextBeat(t *timer, due, picked clock.Instant) clock.Instant {
	c, interval := ts.x.Clock, t.delay
	// This reading differs from picked only when following a real trial.
	entered := c.Read().Add(interval / 20)
	picked = picked.Add(interval / 20)
	beat := due.Add(interval)
	if missed := ts.tasks.Between(due, picked)/interval - 2; missed > 0 {
		beat = beat.Add(missed * interval)
	}
	if ts.skipsMissedBeats(t) && ts.tasks.Between(entered, beat) > 0 {
		return beat
	}
	for ts.x.Either(func() { c.RequireBefore(beat, picked) }, func() { c.Require(picked, beat) }, ts.tasks.Between(beat, entered) > 0) {
		beat = beat.Add(interval)
	}
	return beat
}
