// Package uv is the part of libuv's loop that sockets and message ports share: the kernel's ready
// list, the queues of callbacks that have been put off, and the count of what keeps the loop alive.
package uv

import (
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// IO is the state of one loop.
type IO struct {
	Epoll
	// Pending holds the I/O callbacks that libuv has put off, and Closing those of closed handles.
	Pending, Closing []Deferred
	// ActiveHandles counts the sockets and ports that keep the loop alive.
	ActiveHandles int
}

// A Deferred is work that waits for the pending or the closing phase.
type Deferred struct {
	// Shown is what a trace lists while it waits.
	Shown *execution.Callback
	Run   func()
}

// A Handle is a socket or a message port: https://docs.libuv.org/en/v1.x/handle.html#reference-counting
type Handle struct {
	// Owner takes the name of an event, and its value.
	Owner *execution.Callback
	// Requests holds, by event, the context of the call that will end in it. Other events have the owner's.
	Requests map[string]engine.Context
	Refed    bool

	keepsAlive bool
}

// KeepAlive sets whether a handle keeps the loop from ending.
func (io *IO) KeepAlive(h *Handle, keepsAlive bool) {
	if h.keepsAlive {
		io.ActiveHandles--
	}
	if keepsAlive {
		io.ActiveHandles++
	}
	h.keepsAlive = keepsAlive
}

// Event is the owner's callback, under the name that a trace gives to one event.
func (h *Handle) Event(name string) *execution.Callback {
	named := *h.Owner
	named.API += " " + name
	if context, requested := h.Requests[name]; requested {
		named.Context = context
	}
	return &named
}

// Describe shows a queue in a trace.
func Describe(name string, queue []Deferred) execution.Queue {
	shown := execution.Queue{Name: name, Length: len(queue)}
	for _, waiting := range queue[:min(len(queue), execution.QueueShown)] {
		shown.Waiting = append(shown.Waiting, waiting.Shown)
	}
	return shown
}
