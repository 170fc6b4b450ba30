package browser

import (
	"time"

	"evbench/models/internal/browser/scheduler"
	"evbench/models/internal/clock"
	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/search"
	"evbench/timeline"
)

const (
	idleSource = "idle"
	// idlePeriod is the longest that one lasts. A callback that is requested during one waits for the next.
	// https://source.chromium.org/chromium/chromium/src/+/main:third_party/blink/renderer/platform/scheduler/common/idle_helper.cc
	idlePeriod = 50 * time.Millisecond
)

// idle is requestIdleCallback.
type idle struct {
	*agent
	// requests is indexed by id, less one. Those before next are over.
	requests []*idleRequest
	next     int
	// task stands for the oldest request, or is nil.
	task *scheduler.Task
	// running is set during a callback and its microtasks.
	running bool
	// budget is the length of the running callback's period, and busy the time spent when it last asked for what is left.
	budget, busy time.Duration
}

type idleRequest struct {
	callback *execution.Callback
	made     clock.Instant
	// repeated marks a request made by an idle callback.
	repeated bool
	timeout  *scheduler.Task
	// inPeriod says that it ran in an idle period, and was not cancelled or timed out.
	over, inPeriod bool
}

// hostRequest takes a function and a timeout.
func (i *idle) hostRequest(function engine.Value, timeoutMS float64) int {
	request := &idleRequest{callback: i.x.Hold("requestIdleCallback", function), repeated: i.running}
	i.x.Watch(request.callback, timeline.Idle)
	request.made = i.x.Arm(request.callback)
	if timeout := milliseconds(timeoutMS); timeout > 0 {
		request.timeout = i.tasks.NewTask(idleSource, request.callback, func() { i.run(request, true) })
		i.tasks.PostDelayed(request.timeout, request.made.Add(timeout), i.build.leeway())
	}
	i.requests = append(i.requests, request)
	i.postOldest()
	return len(i.requests)
}

func (i *idle) hostCancel(id int) {
	if id > 0 && id <= len(i.requests) {
		i.end(i.requests[id-1])
	}
}

func (i *idle) end(request *idleRequest) {
	request.over = true
	i.tasks.Cancel(request.timeout)
	for i.next < len(i.requests) && i.requests[i.next].over {
		i.tasks.Cancel(i.task)
		i.next, i.task = i.next+1, nil
	}
	i.postOldest()
}

// postOldest gives the oldest request a task.
func (i *idle) postOldest() {
	if i.task != nil || i.next == len(i.requests) {
		return
	}
	request := i.requests[i.next]
	i.task = i.tasks.NewTask(idleSource, request.callback, func() { i.run(request, false) })
	i.task.Priority, i.task.NextIdlePeriod = scheduler.Idle, request.repeated
	latest := request.made.Add(idlePeriod)
	if i.next > 0 && i.requests[i.next-1].inPeriod && i.tasks.Between(request.made, i.requests[i.next-1].made) == 0 && !request.repeated {
		latest = i.x.Clock.Now() // it shares the period of the one before
	}
	i.tasks.Expect(i.task, request.made, latest)
	i.task.UsualDelay = costs.OwnTask
	if request.repeated {
		i.task.UsualDelay = idlePeriod
	}
}

// startPeriod follows a frame.
func (i *idle) startPeriod() {
	if i.task == nil {
		return
	}
	if soon := i.x.Clock.Now().Add(costs.OwnTask); i.tasks.Between(soon, i.task.Latest) > 0 {
		i.task.Latest = soon
	}
	i.task.NextIdlePeriod, i.task.UsualDelay = false, 0
}

func (i *idle) run(request *idleRequest, timedOut bool) {
	request.inPeriod = !timedOut
	i.end(request)
	i.budget, i.busy = 0, i.x.Clock.Busy()
	if !timedOut {
		i.budget = i.periodLength()
	}
	i.running = true
	context := i.contexts.add(inheritance{priority: scheduler.Background, signal: engine.Undefined})
	i.contexts.within(context, func() { i.invoke(request.callback, engine.Boolean(timedOut)) })
	i.running = false
}

// periodLength ends a period at the next frame or timer.
func (i *idle) periodLength() time.Duration {
	length := idlePeriod
	if i.tasks.Frame() != nil {
		length = framePeriod - time.Millisecond
	}
	if due, found := i.tasks.NextDue(); found {
		length = max(min(length, i.tasks.Between(i.x.Clock.Now(), due)), time.Millisecond/2)
	}
	return length
}

// hostTimeRemaining takes the time since the callback began. The browser's own
// timers end a period early, so the answer can be 0 at any point.
func (i *idle) hostTimeRemaining(usedMS float64) float64 {
	used := milliseconds(usedMS)
	if !i.running || used >= i.budget {
		return 0
	}
	cut := scheduler.IdleCutAtOnce
	if worked := i.x.Clock.Busy() - i.busy; worked > time.Millisecond {
		cut = scheduler.IdleCutShort
	}
	if i.x.Either(func() { i.x.Assume(cut) }, search.Always, false) {
		i.budget = used
	}
	i.busy = i.x.Clock.Busy()
	return timeline.Milliseconds(i.budget - used)
}

func (i *idle) pending() (callbacks []*execution.Callback) {
	for _, request := range i.requests[i.next:] {
		if !request.over {
			callbacks = append(callbacks, request.callback)
		}
	}
	return callbacks
}
