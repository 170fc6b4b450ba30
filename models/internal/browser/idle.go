package browser

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

// idlePeriod is the longest that one lasts. A callback that is requested during one waits for the next.
const idlePeriod = 50 * time.Millisecond

type idle struct {
	// requests is indexed by id, less one. Those before next are over.
	requests []*idleRequest
	next     int
	// task stands for the oldest request, or is nil.
	task *task
	// running is set during a callback and its microtasks.
	running bool
	// budget is the length of the running callback's period, and busy the time spent when it last asked for what is left.
	budget, busy time.Duration
}

type idleRequest struct {
	callback *execution.Callback
	made     clock.Instant
	// repeated marks a request made by an idle callback since the last frame.
	repeated bool
	timeout  *task
	// inPeriod says that it ran in an idle period, and was not cancelled or timed out.
	over, inPeriod bool
}

// hostRequestIdle takes a function and a timeout.
func (p *page) hostRequestIdle(args engine.Args) engine.Value {
	request := &idleRequest{callback: p.x.Hold("requestIdleCallback", args.At(0)), repeated: p.idle.running}
	p.x.Watch(request.callback, timeline.Idle)
	request.made = p.x.Arm(request.callback)
	if timeout := milliseconds(args.At(1)); timeout > 0 {
		request.timeout = p.newTask("idle", request.callback, func() { p.runIdle(request, true) })
		p.postDelayed(request.timeout, request.made.Add(timeout), leeway)
	}
	p.idle.requests = append(p.idle.requests, request)
	p.awaitIdle()
	return engine.Number(len(p.idle.requests))
}

func (p *page) hostCancelIdle(args engine.Args) engine.Value {
	if id := args.At(0).Int(); id > 0 && id <= len(p.idle.requests) {
		p.endIdle(p.idle.requests[id-1])
	}
	return engine.Undefined
}

func (p *page) endIdle(request *idleRequest) {
	i := &p.idle
	request.over = true
	p.remove(request.timeout)
	for i.next < len(i.requests) && i.requests[i.next].over {
		p.remove(i.task)
		i.next, i.task = i.next+1, nil
	}
	p.awaitIdle()
}

// awaitIdle gives the oldest request a task.
func (p *page) awaitIdle() {
	i := &p.idle
	if i.task != nil || i.next == len(i.requests) {
		return
	}
	request := i.requests[i.next]
	i.task = p.newTask("idle", request.callback, func() { p.runIdle(request, false) })
	i.task.priority = idlePriority
	latest := request.made.Add(idlePeriod)
	if i.next > 0 && i.requests[i.next-1].inPeriod && p.between(request.made, i.requests[i.next-1].made) == 0 && !request.repeated {
		latest = p.x.Clock.Now() // it shares the period of the one before
	}
	p.expect(i.task, request.made, latest)
	if i.task.typical = slight; request.repeated {
		i.task.typical = idlePeriod
	}
}

// startIdlePeriod follows a frame.
func (p *page) startIdlePeriod() {
	if i := &p.idle; i.task != nil {
		i.requests[i.next].repeated = false
		if soon := p.x.Clock.Now().Add(slight); p.between(soon, i.task.latest) > 0 {
			i.task.latest = soon
		}
		i.task.typical = 0
	}
}

// chargeEarlyIdle makes a second idle period before the coming frame a rare thing.
func (c *contest) chargeEarlyIdle() {
	if c.idle.requests[c.idle.next].repeated && c.frames.task != nil {
		c.x.Assume(extraIdlePeriod)
	}
}

func (p *page) runIdle(request *idleRequest, timedOut bool) {
	i := &p.idle
	request.inPeriod = !timedOut
	p.endIdle(request)
	i.budget, i.busy = idlePeriod, p.x.Clock.Busy()
	if p.frames.task != nil {
		i.budget = framePeriod - time.Millisecond
	}
	if timed := p.delayed.heads(p.x.Clock); len(timed) > 0 {
		i.budget = max(min(i.budget, p.between(p.x.Clock.Now(), timed[0].at)), time.Millisecond/2)
	}
	if timedOut {
		i.budget = 0
	}
	i.running = true
	p.within(p.newContext(background, nil, engine.Undefined), func() { p.invoke(request.callback, engine.Boolean(timedOut)) })
	i.running = false
}

// hostTimeRemaining takes the time since the callback began. The browser's own
// timers end a period early, so the answer can be 0 at any point.
func (p *page) hostTimeRemaining(args engine.Args) engine.Value {
	i := &p.idle
	used := milliseconds(args.At(0))
	if !i.running || used >= i.budget {
		return engine.Number(0)
	}
	cut := idleCutAtOnce
	if worked := p.x.Clock.Busy() - i.busy; worked > time.Millisecond {
		cut = idleCutShort
	}
	if p.x.Either(func() { p.x.Assume(cut) }, execution.Always, false) {
		i.budget = used
	}
	i.busy = p.x.Clock.Busy()
	return engine.Number(timeline.Milliseconds(i.budget - used))
}
