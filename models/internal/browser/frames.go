package browser

import (
	"slices"
	"time"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

// framePeriod is that of a display at 60 Hz, which headless Chrome stands in for.
const framePeriod = 16666 * time.Microsecond

// frames is requestAnimationFrame and the frame clock, whose phase is unknown at the start of each run of consecutive frames.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
type frames struct {
	*agent
	afterFrame func()

	// callbacks is indexed by id, less one, with nil for those cancelled. Those from next on have yet to run.
	callbacks     []*execution.Callback
	next, waiting int
	rendering     bool
	// blockers counts the style sheets without which the page gets no frame.
	blockers int

	// runs counts the runs, and length the frames of the latest.
	runs, length int
	// The last frame was requested, had its tick and began at these times.
	requested, tick, began clock.Instant
}

func (f *frames) hostRequest(function engine.Value) int {
	callback := f.x.Hold("requestAnimationFrame", function)
	f.x.Watch(callback, timeline.Frame)
	f.x.Arm(callback)
	f.callbacks = append(f.callbacks, callback)
	f.waiting++
	f.requestNext()
	return len(f.callbacks)
}

func (f *frames) hostCancel(id int) {
	i := id - 1
	if i < f.next || i >= len(f.callbacks) || f.callbacks[i] == nil {
		return
	}
	f.callbacks[i] = nil
	f.waiting--
	if frame := f.tasks.Frame(); f.waiting == 0 && frame != nil && !f.tasks.Deferring() {
		// The frame still comes, but runs nothing.
		f.tasks.Cancel(frame)
		f.tasks.Invalidate()
	}
}

func (f *frames) hostInvalidate() {
	f.tasks.Invalidate()
}

// requestNext asks for a frame if a callback wants one. During a frame, that waits for its end.
func (f *frames) requestNext() {
	if f.tasks.Frame() != nil || f.rendering || f.blockers > 0 || f.waiting == 0 && !f.tasks.Deferring() {
		return
	}
	now := f.x.Clock.Now()
	var frame *scheduler.Task
	frame = f.tasks.NewTask("rendering", &execution.Callback{API: "frame"}, func() { f.render(frame.At) })
	if f.tasks.Between(f.began, now) >= framePeriod || f.length > 1 && f.tasks.Between(f.requested, now) > framePeriod+costs.OwnTask {
		f.length = 0 // a tick has gone by unused
	}
	switch f.length {
	case 0:
		f.runs++
		f.tasks.ExpectFrame(frame, now, now.Add(framePeriod), true)
	case 1:
		tick := f.secondTick()
		f.tasks.ExpectFrame(frame, tick, tick, false)
	default:
		tick := f.tick.Add(framePeriod)
		f.tasks.ExpectFrame(frame, tick, tick, false)
	}
	f.requested = now
}

// block takes back a frame that has been asked for, until unblock.
func (f *frames) block() {
	f.blockers++
	f.tasks.Cancel(f.tasks.Frame())
}

func (f *frames) unblock() {
	f.blockers--
	f.requestNext()
}

// holdFirst follows a script. A new page may get no frame until its scripts let it be shown.
// https://html.spec.whatwg.org/multipage/dom.html#render-blocking-mechanism
func (f *frames) holdFirst() {
	if frame := f.tasks.Frame(); frame != nil && f.runs == 1 && f.length == 0 {
		f.requested = f.x.Clock.Now()
		frame.Latest, frame.UsualDelay = f.requested.Add(framePeriod), f.tasks.Between(frame.At, f.requested)+costs.OwnTask
	}
}

// secondTick fixes the phase. A run's first frame either waited for a tick, or was sent
// at once for one that had just passed (a MISSED BeginFrame), so that the second comes sooner.
// https://source.chromium.org/chromium/chromium/src/+/main:components/viz/common/frame_sinks/begin_frame_source.cc
func (f *frames) secondTick() clock.Instant {
	c := f.x.Clock
	tick := f.tick.Add(framePeriod)
	sooner := func() {
		// The variable is the third tick, as the second may be before the clock's start.
		third := c.Between(f.tick, f.tick.Add(2*framePeriod))
		c.Overdue(third, f.tick.Add(framePeriod))
		tick = third.Add(-framePeriod)
	}
	if f.mergesPhases() {
		sooner()
		return tick
	}
	waited := func() { tick = f.tick.Add(framePeriod) }
	f.x.Either(waited, func() {
		sooner()
		c.Overdue(f.requested, f.tick)
	}, true)
	return tick
}

// render is the rendering step.
func (f *frames) render(tick clock.Instant) {
	f.tick, f.began = tick, f.x.Clock.Now()
	f.length++
	if f.waiting == 0 {
		f.length = 0
		f.x.Pass(f.source)
	}
	f.rendering = true
	f.tasks.Render(f.runCallbacks)
	f.rendering = false
	f.x.Unmeasured()
	f.afterFrame()
}

// runCallbacks leaves those that are requested meanwhile for the next frame.
func (f *frames) runCallbacks() {
	for end, first := len(f.callbacks), true; f.next < end; {
		callback := f.callbacks[f.next]
		f.next++
		if callback != nil {
			f.waiting--
			f.invoke(callback, engine.Boolean(first))
			f.vm.Release(callback.Function)
			first = false
		}
	}
}

func (f *frames) pending() []*execution.Callback {
	return slices.DeleteFunc(slices.Clone(f.callbacks[f.next:]), func(c *execution.Callback) bool { return c == nil })
}
