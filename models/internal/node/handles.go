package node

import (
	"slices"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// A handle is what sockets and message ports have in common.
type handle struct {
	// owner takes the name of an event, and its value.
	owner         *execution.Callback
	refed, counts bool
}

// A chore is work that libuv has put off to the pending or the closing phase.
type chore struct {
	shown *execution.Callback
	run   func()
}

func (l *loop) keepAlive(h *handle, counts bool) {
	l.activeHandles += count(counts) - count(h.counts)
	h.counts = counts
}

// event is the owner's callback, under the name that a trace gives to one event.
func (h *handle) event(name string) *execution.Callback {
	named := *h.owner
	named.API += " " + name
	return &named
}

// notify reports whether the owner and the ticks after it ran without throwing.
func (l *loop) notify(h *handle, event string, values ...engine.Value) bool {
	return l.call(h.event(event), append([]engine.Value{l.VM.String(event)}, values...)...) && l.drain()
}

func describeChores(name string, chores []chore) execution.Queue {
	shown := execution.Queue{Name: name, Length: len(chores)}
	for _, waiting := range chores[:min(len(chores), execution.QueueShown)] {
		shown.Waiting = append(shown.Waiting, waiting.shown)
	}
	return shown
}

// count is 1 for true, for the totals of what keeps the loop alive or waits in it.
func count(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

func without[T comparable](all []T, unwanted T) []T {
	return slices.DeleteFunc(all, func(item T) bool { return item == unwanted })
}
