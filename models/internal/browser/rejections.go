package browser

import (
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// rejections tracks the promises that were rejected with no handler.
// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
type rejections struct {
	*agent
	unhandled map[engine.Value]*rejection
	// fresh holds those for which no task has been posted yet.
	fresh []*rejection
}

type rejection struct {
	promise, reason   engine.Value
	origin            *execution.Callback
	handled, notified bool
}

// track is HostPromiseRejectionTracker.
func (rs *rejections) track(promise, reason engine.Value, handled bool) {
	if !handled {
		r := &rejection{promise: rs.vm.Keep(promise), reason: rs.vm.Keep(reason), origin: rs.x.Hold("unhandledrejection", engine.Undefined)}
		if rs.unhandled == nil {
			rs.unhandled = map[engine.Value]*rejection{}
		}
		rs.unhandled[promise], rs.fresh = r, append(rs.fresh, r)
		return
	}
	r := rs.unhandled[promise]
	if r == nil {
		return
	}
	delete(rs.unhandled, promise)
	r.handled = true
	if r.notified {
		origin := rs.x.Hold("rejectionhandled", engine.Undefined)
		rs.tasks.Post(rs.tasks.NewTask("rejections", origin, func() { rs.runSteps(origin, rs.ask("rejectionHandled", r.promise, r.reason)) }))
	}
}

// notify ends a checkpoint. A handler that is added before its task runs is still in time.
func (rs *rejections) notify() {
	var batch []*rejection
	for _, r := range rs.fresh {
		if !r.handled {
			batch = append(batch, r)
		}
	}
	rs.fresh = nil
	if len(batch) == 0 {
		return
	}
	rs.tasks.Post(rs.tasks.NewTask("rejections", batch[0].origin, func() {
		for _, r := range batch {
			if !r.handled {
				rs.runSteps(r.origin, rs.ask("unhandledRejection", r.promise, r.reason))
				r.notified = true
			}
		}
	}))
}
