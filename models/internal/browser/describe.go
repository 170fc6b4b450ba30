package browser

import (
	"cmp"
	"slices"

	"evbench/models/internal/execution"
)

// describeQueues lists what waits, by task source, for a trace.
func (p *page) describeQueues() []execution.Queue {
	var queues []execution.Queue
	add := func(name string, callback *execution.Callback) {
		i := slices.IndexFunc(queues, func(q execution.Queue) bool { return q.Name == name })
		if i < 0 {
			i, queues = len(queues), append(queues, execution.Queue{Name: name})
		}
		if queues[i].Length++; queues[i].Length <= execution.QueueShown {
			queues[i].Waiting = append(queues[i].Waiting, callback)
		}
	}
	timed := slices.Concat(p.delayed.lanes...)
	slices.SortFunc(timed, func(a, b *task) int {
		return cmp.Or(cmp.Compare(p.between(b.rank(), a.rank()), 0), cmp.Compare(a.order, b.order))
	})
	var queued []*task
	for _, queue := range slices.Backward(p.queues.byPriority[:]) {
		queued = append(queued, queue...)
	}
	for _, t := range slices.Concat(queued, timed, p.arrivals) {
		if !t.left && t.source != "idle" && t != p.frames.task && t != p.input.deferral {
			add(t.source, t.callback)
		}
	}
	for _, callback := range p.frames.pending() {
		add("animation frames", callback)
	}
	for _, request := range p.idle.requests[p.idle.next:] {
		if !request.over {
			add("idle", request.callback)
		}
	}
	return queues
}
