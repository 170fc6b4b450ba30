package browser

import (
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// rejections tracks the promises that were rejected with no handler.
type rejections struct {
	unhandled map[engine.Value]*rejection
	// fresh holds those for which no task has been posted yet.
	fresh []*rejection
}

type rejection struct {
	promise, reason    engine.Value
	origin             *execution.Callback
	handled, announced bool
}

// report gives an exception, if there is one, to the window's error listeners.
func (p *page) report(thrown *engine.Thrown) {
	if thrown != nil {
		p.ask("report", thrown.Value)
	}
}

// hostUncaught takes the text of an error that no listener cancelled.
func (p *page) hostUncaught(args engine.Args) engine.Value {
	p.x.Complain(p.vm.Text(args.At(0)) + "\n")
	p.x.SetExit(1)
	return engine.Undefined
}

func (p *page) noteRejection(promise, reason engine.Value, handled bool) {
	all := &p.rejections
	if !handled {
		r := &rejection{promise: p.vm.Keep(promise), reason: p.vm.Keep(reason), origin: p.x.Hold("unhandledrejection", engine.Undefined)}
		if all.unhandled == nil {
			all.unhandled = map[engine.Value]*rejection{}
		}
		all.unhandled[promise], all.fresh = r, append(all.fresh, r)
		return
	}
	r := all.unhandled[promise]
	if r == nil {
		return
	}
	delete(all.unhandled, promise)
	if r.handled = true; r.announced {
		origin := p.x.Hold("rejectionhandled", engine.Undefined)
		p.post(p.newTask("rejections", origin, func() { p.runSteps(origin, p.ask("rejectionHandled", r.promise, r.reason)) }))
	}
}

// announceRejections ends a checkpoint. A handler that is added before its task runs is still in time.
func (p *page) announceRejections() {
	var batch []*rejection
	for _, r := range p.rejections.fresh {
		if !r.handled {
			batch = append(batch, r)
		}
	}
	if p.rejections.fresh = nil; len(batch) == 0 {
		return
	}
	p.post(p.newTask("rejections", batch[0].origin, func() {
		for _, r := range batch {
			if !r.handled {
				p.runSteps(r.origin, p.ask("unhandledRejection", r.promise, r.reason))
				r.announced = true
			}
		}
	}))
}
