package scheduler

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

// The two rules by which a frame goes ahead of older tasks.
// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/platform/scheduler/main_thread/main_thread_scheduler_impl.cc
const (
	// After frameStarvation without a frame, the next one outranks every task but input (kDefaultPrioritizeCompositingAfterDelayMs).
	frameStarvation = 100 * time.Millisecond
	// After input, other tasks wait for the next frame, but no longer than maxDeferral (DeferRendererTasksAfterInput).
	maxDeferral = 50 * time.Millisecond
)

type rendering struct {
	// frame is the latest to have been asked for, and first says that it starts a run of consecutive frames.
	frame *Task
	first bool
	// ended is when the last frame did.
	ended clock.Instant
	// invalidated is the sequence number that the next task had at the first change to the document since then, or 0.
	invalidated int

	// deferral is the task that ends the wait for a frame after input, or nil.
	deferral *Task
	// deferredTurns lists the turns picked during such a wait.
	deferredTurns []int
}

// ExpectFrame is Expect for the rendering step.
func (s *Scheduler) ExpectFrame(t *Task, earliest, latest clock.Instant, first bool) {
	s.rendering.frame, s.rendering.first = t, first
	s.Expect(t, earliest, latest)
}

// Frame is the coming rendering step, or nil.
func (s *Scheduler) Frame() *Task {
	if frame := s.rendering.frame; frame != nil && !frame.done {
		return frame
	}
	return nil
}

// Invalidate notes a change that makes Chrome ask for a frame by itself.
func (s *Scheduler) Invalidate() {
	if s.rendering.invalidated == 0 {
		s.rendering.invalidated = s.made + 1
	}
}

// Render runs the callbacks of a frame.
func (s *Scheduler) Render(callbacks func()) {
	s.rendering.invalidated = 0
	s.stopDeferring()
	callbacks()
	s.rendering.ended = s.clock.Now()
}

func (s *Scheduler) frameIsStarved() bool {
	return s.Between(s.rendering.ended, s.clock.Now()) >= frameStarvation
}

// passQueuedWithFrame puts the frame ahead of a queued task of no lower priority.
func (c *selection) passQueuedWithFrame(ready, now clock.Instant) {
	r := &c.rendering
	c.clock.Require(ready, now)
	queuedFirst := func() { c.clock.Require(ready, c.queued.At) }
	starved := func() { c.clock.Require(r.ended.Add(frameStarvation), now) }
	askedFirst := c.ties(r.frame) && r.frame.sequence < c.queued.sequence
	switch {
	case c.frameIsStarved():
	case r.first && c.Loading():
		// A new page is owed a frame before its script starts.
	case askedFirst && c.Between(ready, c.queued.At) >= 0:
		queuedFirst()
	case askedFirst:
		c.either(queuedFirst, starved)
	case !r.first:
		starved()
	case !c.ties(r.frame) || r.invalidated == 0 || r.invalidated > c.queued.sequence:
		c.x.Assume(frameUnderWay)
	}
}

// DeferUntilFrame makes everything but input wait for the frame that shows the input's effect.
func (s *Scheduler) DeferUntilFrame() {
	s.stopDeferring()
	deferral := s.NewTask("input", &execution.Callback{}, s.stopDeferring)
	deferral.Priority = Background
	end := s.clock.Now().Add(maxDeferral)
	s.Expect(deferral, end, end)
	s.rendering.deferral = deferral
}

// Deferring reports whether tasks are waiting for that frame.
func (s *Scheduler) Deferring() bool { return s.rendering.deferral != nil }

func (s *Scheduler) stopDeferring() {
	s.Cancel(s.rendering.deferral)
	s.rendering.deferral = nil
}

func (s *Scheduler) defers(t *Task) bool {
	return s.Deferring() && t.Priority != Input && t != s.rendering.frame && t != s.rendering.deferral
}

// lastEnqueuingTurn is the latest turn, up to one given, at which due tasks joined their work queues. None does while they are deferred.
func (s *Scheduler) lastEnqueuingTurn(turn int) int {
	for slices.Contains(s.rendering.deferredTurns, turn) {
		turn--
	}
	return turn
}
