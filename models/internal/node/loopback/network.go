// Package loopback is TCP between the sockets of one program: libuv's handles, and the part of Linux beneath them.
package loopback

import (
	"slices"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/node/uv"
	"evbench/models/internal/search"
)

// The rows of the table of version differences that the network asks about.
const (
	OneAcceptPerPoll = "oneAcceptPerPoll"
	IsLinux          = "linuxSockets"
	EndAlwaysPolled  = "endAlwaysPolled"
)

// A Loop runs the callbacks of sockets.
type Loop interface {
	// Notify calls a handle's owner and then the ticks, and reports whether none threw.
	Notify(h *uv.Handle, event string, values ...engine.Value) bool
	// StandIn marks text that stands for a value which differs from run to run.
	StandIn(text string)
}

// Waits wakes the loop when one of the kernel's own timers expires.
type Waits interface {
	Submit(r *threadpool.Request, now clock.Instant)
	Cancel(r *threadpool.Request)
}

// A Network is the loopback interface of one execution.
type Network struct {
	x     *execution.Execution
	loop  Loop
	io    *uv.IO
	waits Waits

	sockets, listeners []*socket
	ephemeral          int
	// used holds every port that the program has listened on.
	used []int
	// outsidePort is that of the server which answers the url directives, once a request needs it.
	outsidePort int
	// tuning is chosen when it first matters.
	tuning *tuning
}

// New starts with no sockets.
func New(x *execution.Execution, loop Loop, io *uv.IO, waits Waits) *Network {
	return &Network{x: x, loop: loop, io: io, waits: waits}
}

// Bindings are the host functions of the net, http and fetch.
var Bindings = map[string]execution.Binding[*Network]{
	"socket":      execution.Func5((*Network).hostSocket),
	"httpHead":    execution.Func4((*Network).hostHTTPHead),
	"outsidePort": execution.Func1((*Network).hostOutsidePort),
	"wait":        execution.Proc3((*Network).hostWait),
	"anyOf":       execution.Func1((*Network).anyOf),
}

// anyOf explores each number below count.
func (n *Network) anyOf(count int) int {
	return n.x.Choose(0, slices.Repeat([]search.Option{search.Always}, count)...)
}
