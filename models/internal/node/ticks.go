package node

import (
	"slices"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

type rejection struct {
	// id counts from 1, as Node's warnings do.
	id              int
	promise, reason engine.Value
	handled         bool
	// context is where the promise was rejected.
	context engine.Context
}

// rejections follows promises from having no handler to being reported, and perhaps handled late.
type rejections struct {
	waiting     []*rejection
	byPromise   map[engine.Value]*rejection
	reported    map[engine.Value]*rejection
	handledLate []*rejection
	count       int
}

func (l *loop) hostNextTick(function engine.Value) {
	l.ticks = append(l.ticks, l.Hold("nextTick", function))
}

func (l *loop) hostHasJobs() bool { return l.VM.HasJobs() }

func (l *loop) hasTicks() bool {
	return len(l.ticks) > 0 || l.VM.HasJobs() || len(l.rejections.waiting)+len(l.rejections.handledLate) > 0
}

// drain runs every tick, then every microtask, and reports rejections once both
// queues are empty. It stops early, and returns false, when a tick throws.
// It is processTicksAndRejections: https://github.com/nodejs/node/blob/v20.20.2/lib/internal/process/task_queues.js
func (l *loop) drain() bool {
	for l.hasTicks() {
		for len(l.ticks) > 0 {
			tick := l.ticks[0]
			l.ticks = l.ticks[1:]
			if !l.survive(l.Tick(l.phase, tick)) {
				return false
			}
		}
		l.runMicrotasks()
		if len(l.ticks) == 0 && !l.reportRejections() {
			return false
		}
	}
	return true
}

func (l *loop) runMicrotasks() {
	for l.VM.HasJobs() {
		l.survive(l.Microtask(l.phase))
	}
}

func (l *loop) trackRejection(promise, reason engine.Value, handled bool) {
	r := &l.rejections
	switch {
	case !handled:
		if r.byPromise == nil {
			r.byPromise, r.reported = map[engine.Value]*rejection{}, map[engine.Value]*rejection{}
		}
		r.count++
		r.byPromise[promise] = &rejection{id: r.count, promise: l.VM.Keep(promise), reason: l.VM.Keep(reason), context: l.VM.Context()}
		r.waiting = append(r.waiting, r.byPromise[promise])
	case r.reported[promise] != nil:
		r.handledLate = append(r.handledLate, r.reported[promise])
		delete(r.reported, promise)
	case r.byPromise[promise] != nil:
		r.byPromise[promise].handled = true
	}
}

// MarkHandled is for a rejection that the engine made, and that no program could handle.
func (r *rejections) MarkHandled(reason engine.Value) {
	for _, waiting := range r.waiting {
		waiting.handled = waiting.handled || waiting.reason == reason
	}
}

// reportRejections is processPromiseRejections: https://github.com/nodejs/node/blob/v20.20.2/lib/internal/process/promises.js
func (l *loop) reportRejections() bool {
	r := &l.rejections
	for len(r.handledLate) > 0 {
		late := r.handledLate[0]
		r.handledLate = r.handledLate[1:]
		if !l.emit("rejectionHandled", l.model.hooks.rejectionHandled, late.promise, engine.Number(late.id)) {
			return false
		}
	}
	batch := slices.DeleteFunc(r.waiting, func(w *rejection) bool { return w.handled })
	r.waiting = nil
	clear(r.byPromise)
	for i, unhandled := range batch {
		r.reported[unhandled.promise] = unhandled
		event := &execution.Callback{Function: l.model.hooks.unhandledRejection, API: "unhandledRejection", Context: unhandled.context}
		if !l.Has(contextFrames) {
			event.Context = l.VM.ContextOf(unhandled.promise)
		}
		if !l.call(event, unhandled.reason, unhandled.promise, engine.Number(unhandled.id)) {
			if !l.Has(throwDropsRejections) {
				r.putBack(batch[i+1:])
			}
			return false
		}
	}
	return true
}

func (r *rejections) putBack(rest []*rejection) {
	r.waiting = slices.Concat(rest, r.waiting)
	for _, waiting := range rest {
		r.byPromise[waiting.promise] = waiting
	}
}

func (l *loop) emit(event string, hook engine.Value, args ...engine.Value) bool {
	return l.call(&execution.Callback{Function: hook, API: event, Routine: event == "exit"}, args...)
}
