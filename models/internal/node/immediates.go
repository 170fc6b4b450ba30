package node

import (
	"slices"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/timeline"
)

type immediate struct {
	*execution.Callback
	refed, done bool
}

type immediates struct {
	all, queue []*immediate
	// running is the rest of the batch that the check phase has taken.
	running []*immediate
	refs    int
}

// hostSetImmediate takes a function, and whether the program itself called setImmediate.
func (l *loop) hostSetImmediate(function engine.Value, watched bool) int {
	added := &immediate{Callback: l.Hold("setImmediate", function), refed: true}
	if watched {
		l.Watch(added.Callback, timeline.Immediate)
		l.Arm(added.Callback)
	}
	q := &l.immediates
	q.all, q.queue, q.refs = append(q.all, added), append(q.queue, added), q.refs+1
	return len(q.all) - 1
}

func (l *loop) hostClearImmediate(index int) {
	q := &l.immediates
	q.retire(q.all[index])
	for len(q.queue) > 0 && q.queue[len(q.queue)-1].done {
		q.queue = q.queue[:len(q.queue)-1]
	}
}

// hostRefImmediate takes an index and, to change it, a state. It returns the state.
func (l *loop) hostRefImmediate(index int, refed engine.Value) bool {
	target := l.immediates.all[index]
	if !target.done && !refed.IsUndefined() {
		l.immediates.setRef(target, refed.True())
	}
	return target.refed
}

func (q *immediates) setRef(target *immediate, refed bool) {
	q.refs += count(refed) - count(target.refed)
	target.refed = refed
}

func (q *immediates) retire(target *immediate) {
	q.setRef(target, false)
	target.done = true
}

// runImmediates is the check phase. Those that it schedules wait for the next one.
// It is processImmediate: https://github.com/nodejs/node/blob/v20.20.2/lib/internal/timers.js
func (l *loop) runImmediates() {
	l.phase = phaseCheck
	// Node opens a callback scope here, which picks up ticks that an exception left behind.
	l.drain()
	q := &l.immediates
	q.running, q.queue = q.queue, nil
	owesDrain := false
	for len(q.running) > 0 {
		next := q.running[0]
		q.running = q.running[1:]
		if next.done {
			continue
		}
		q.retire(next)
		returned := l.call(next.Callback)
		l.VM.Release(next.Function)
		owesDrain = !returned || !l.Has(ticksBetweenCallbacks)
		if !owesDrain {
			l.drain()
		}
		if !returned && !slices.ContainsFunc(q.running, func(rest *immediate) bool { return !rest.done }) {
			// Node starts over to finish the batch, finds it finished, and takes the next.
			q.running, q.queue = q.queue, nil
		}
	}
	if owesDrain {
		l.drain()
	}
}

func (q *immediates) describe() execution.Queue {
	shown := execution.Queue{Name: "immediates", Length: len(q.running) + len(q.queue)}
	for _, batch := range [][]*immediate{q.running, q.queue} {
		for _, waiting := range batch[:min(len(batch), 4*execution.QueueShown)] {
			if waiting.done {
				shown.Length--
			} else {
				shown.Waiting = append(shown.Waiting, waiting.Callback)
			}
		}
	}
	return shown
}
