package loopback

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"evbench/models/internal/costs"
	"evbench/models/internal/engine"
	"evbench/models/internal/node/uv"
)

const firstEphemeralPort = 43_117

// The library's streams and messages take the engine far longer than their count of steps suggests. These
// are added to the work for each event on a socket and for each byte read, so that a search stops in time.
const eventWork, byteWork = time.Millisecond, 20 * time.Nanosecond

// A socket is libuv's TCP handle.
type socket struct {
	endpoint
	uv.Handle
	id      int
	address string
	port    int
	// connecting and shutting are requests, which keep the loop alive even if the handle is not referenced.
	connecting, shutting, listening bool
	// maxBacklog is what listen asked for. The kernel takes one more.
	maxBacklog int
	// parsing says that the owner is part-way through some data, and has returned to let the ticks run.
	parsing bool
	// partlyRead says that the last read left data behind.
	partlyRead bool
	// context is the one that the socket was opened in. An accepted socket has none.
	context engine.Context
}

func (n *Network) newSocket() *socket {
	s := &socket{id: len(n.sockets), Handle: uv.Handle{Refed: true, Requests: map[string]engine.Context{}}}
	s.State, s.Serve = s.events, func(due uv.Events) { n.serve(s, due) }
	n.sockets = append(n.sockets, s)
	return s
}

// hostSocket takes an operation, a socket's number, and the operation's arguments.
func (n *Network) hostSocket(operation string, number int, argument engine.Value, port, backlog int) engine.Value {
	n.x.Unmeasured()
	if operation == "open" {
		if !n.x.Has(IsLinux) {
			n.x.Unmodelled("sockets on a system other than Linux")
		}
		n.x.ChargeCall("socket", costs.ColdSocketCall, costs.SocketCall)
		opened := n.newSocket()
		opened.context = n.x.VM.Context()
		return engine.Number(opened.id)
	}
	s := n.sockets[number]
	defer n.account(s)
	switch operation {
	case "own":
		s.Owner = n.x.Hold("socket", argument)
		s.Owner.Context = s.context
	case "adopt":
		s.Owner.Context = n.x.VM.Context()
	case "listen":
		s.maxBacklog = backlog
		return engine.Boolean(n.listen(s, n.x.VM.Text(argument), port))
	case "connect":
		n.connect(s, n.x.VM.Text(argument), port)
	case "port":
		return engine.Number(s.port)
	case "read":
		n.setReading(s, argument.True())
	case "write":
		s.Requests["written"] = n.x.VM.Context()
		return n.x.VM.String(n.write(s, n.x.VM.Bytes(argument)))
	case "unsent":
		return engine.Number(len(s.unsent))
	case "parsing":
		s.parsing = true
	case "noDelay":
		s.noDelay = argument.True()
		if s.noDelay {
			n.flush(&s.endpoint)
		}
	case "shutdown":
		s.shutting, s.Requests["shutdown"] = true, n.x.VM.Context()
		n.io.Pending = append(n.io.Pending, uv.Deferred{Shown: s.Event("shutdown"), Run: func() { n.finishShutdown(s) }})
	case "ref":
		s.Refed = argument.True()
	case "close":
		n.listeners = slices.DeleteFunc(n.listeners, func(other *socket) bool { return other == s })
		s.connecting, s.shutting, s.listening = false, false, false
		n.hangUp(&s.endpoint, argument.True())
		cancelled := len(s.unsent) > 0
		s.unsent = nil
		n.io.Closing = append(n.io.Closing, uv.Deferred{Shown: s.Event("close"), Run: func() {
			if cancelled {
				n.loop.Notify(&s.Handle, "written", n.x.VM.String("ECANCELED"))
			}
			n.loop.Notify(&s.Handle, "close")
		}})
	}
	return engine.Undefined
}

func (n *Network) account(s *socket) {
	n.io.KeepAlive(&s.Handle, s.connecting || s.shutting || len(s.unsent) > 0 || s.Refed && s.Wanted()&uv.Readable != 0)
}

func (n *Network) setReading(s *socket, on bool) {
	wanted := s.Wanted() &^ uv.Readable
	if on {
		wanted |= uv.Readable
	}
	n.io.Watch(&s.Descriptor, wanted)
	n.account(s)
}

// covers says whether a listener on one address hears another.
func covers(bound, address string) bool {
	return bound == address || bound == "::" || bound == "0.0.0.0" && !strings.Contains(address, ":")
}

// ephemeralPort stands for a number that the kernel picks.
func (n *Network) ephemeralPort() int {
	n.ephemeral++
	port := firstEphemeralPort + n.ephemeral
	n.loop.StandIn(fmt.Sprint(port))
	return port
}

// listen reports whether the address was free.
func (n *Network) listen(s *socket, address string, port int) bool {
	if port == 0 {
		port = n.ephemeralPort()
	} else if !slices.Contains(n.used, port) {
		n.x.Effects.FixedPort = true
	}
	if slices.ContainsFunc(n.listeners, func(other *socket) bool {
		return other.port == port && (covers(other.address, address) || covers(address, other.address))
	}) {
		return false
	}
	s.address, s.port, s.listening = address, port, true
	n.listeners, n.used = append(n.listeners, s), append(n.used, port)
	n.setReading(s, true)
	return true
}

// connect completes the handshake, or is refused, at once. Either way libuv hears of it in the next poll.
func (n *Network) connect(s *socket, address string, port int) {
	s.connecting, s.port = true, n.ephemeralPort()
	n.io.Watch(&s.Descriptor, uv.Writable)
	if port == n.outsidePort && port != 0 {
		n.connectOutside(s)
		return
	}
	at := slices.IndexFunc(n.listeners, func(other *socket) bool { return other.port == port && covers(other.address, address) })
	if at < 0 {
		s.reset = true
		if !slices.Contains(n.used, port) {
			n.x.Note(fmt.Sprintf("The model takes it that no other process listens on port %d.", port))
		}
		return
	}
	listener, accepted := n.listeners[at], n.newSocket()
	if len(listener.backlog) > listener.maxBacklog {
		n.x.Unmodelled("more connections at once than a server's backlog")
	}
	s.peer, accepted.peer, accepted.port = &accepted.endpoint, &s.endpoint, s.port
	listener.backlog = append(listener.backlog, accepted)
	n.io.Wake(&listener.Descriptor)
}

// serve is uv__server_io and uv__stream_io: https://github.com/libuv/libuv/blob/v1.46.0/src/unix/stream.c
func (n *Network) serve(s *socket, due uv.Events) {
	n.x.VM.AddWork(eventWork)
	n.x.ChargeCall("socket", costs.ColdSocketCall, costs.SocketCall)
	switch {
	case s.listening:
		for more := true; more && len(s.backlog) > 0; more = !n.x.Has(OneAcceptPerPoll) {
			accepted := s.backlog[0]
			s.backlog = s.backlog[1:]
			n.loop.Notify(&s.Handle, "connection", engine.Number(accepted.id))
		}
	case s.connecting:
		s.connecting = false
		n.io.Watch(&s.Descriptor, 0)
		n.account(s)
		fault := s.takeFault()
		if s.peer == nil {
			fault = "ECONNREFUSED"
		}
		n.loop.Notify(&s.Handle, "connect", n.x.VM.String(fault))
	default:
		if due&(uv.Readable|uv.HungUp) != 0 {
			n.read(s, due)
		}
		if due&(uv.Writable|uv.HungUp) != 0 {
			n.continueWrite(s)
		}
		if due&uv.HungUp != 0 {
			n.finishShutdown(s)
		}
	}
}

func (n *Network) finishShutdown(s *socket) {
	if s.shutting {
		s.shutting = false
		n.account(s)
		n.sendFin(&s.endpoint)
		n.loop.Notify(&s.Handle, "shutdown")
	}
}
