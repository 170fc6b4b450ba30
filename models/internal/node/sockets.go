package node

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"evbench/models/internal/engine"
)

const (
	firstEphemeralPort = 43_117
	// typicalSocketCall is what a cold process takes over one socket event or call.
	typicalSocketCall = 300 * time.Microsecond
)

// A socket is libuv's TCP handle.
type socket struct {
	endpoint
	handle
	id      int
	address string
	port    int
	// connecting and shutting are requests, which keep the loop alive even if the handle is not referenced.
	connecting, shutting, listening bool
	// maxBacklog is what listen asked for. The kernel takes one more.
	maxBacklog int
}

// A network is the virtual loopback interface.
type network struct {
	sockets, listeners []*socket
	ephemeral          int
	// used holds every port that the program has listened on.
	used []int
}

func (l *loop) newSocket() *socket {
	s := &socket{id: len(l.network.sockets), handle: handle{refed: true}}
	s.state, s.serve = s.events, func(due events) { l.serve(s, due) }
	l.network.sockets = append(l.network.sockets, s)
	return s
}

// hostSocket takes an operation, a socket's number, and the operation's arguments.
func (l *loop) hostSocket(args engine.Args) engine.Value {
	l.Unmeasured()
	operation := l.VM.Text(args.At(0))
	if operation == "open" {
		l.Clock.Dawdle(typicalSocketCall)
		return engine.Number(l.newSocket().id)
	}
	s := l.network.sockets[args.At(1).Int()]
	defer l.account(s)
	switch operation {
	case "own":
		s.owner = l.Hold("socket", args.At(2))
	case "listen":
		s.maxBacklog = args.At(4).Int()
		return engine.Boolean(l.listen(s, l.VM.Text(args.At(2)), args.At(3).Int()))
	case "connect":
		l.connect(s, l.VM.Text(args.At(2)), args.At(3).Int())
	case "port":
		return engine.Number(s.port)
	case "read":
		l.setReading(s, args.At(2).True())
	case "write":
		return l.VM.String(l.send(&s.endpoint, l.VM.Bytes(args.At(2))))
	case "noDelay":
		if s.noDelay = args.At(2).True(); s.noDelay {
			l.flush(&s.endpoint)
		}
	case "shutdown":
		s.shutting = true
		l.pending = append(l.pending, chore{s.event("shutdown"), func() { l.finishShutdown(s) }})
	case "ref":
		s.refed = args.At(2).True()
	case "close":
		l.network.listeners = without(l.network.listeners, s)
		s.connecting, s.shutting, s.listening = false, false, false
		l.hangUp(&s.endpoint, args.At(2).True())
		l.closing = append(l.closing, chore{s.event("close"), func() { l.notify(&s.handle, "close") }})
	}
	return engine.Undefined
}

func (l *loop) account(s *socket) {
	l.keepAlive(&s.handle, s.connecting || s.shutting || s.refed && s.wanted&readable != 0)
}

func (l *loop) setReading(s *socket, on bool) {
	wanted := s.wanted &^ readable
	if on {
		wanted |= readable
	}
	l.epoll.watch(&s.descriptor, wanted)
	l.account(s)
}

// covers says whether a listener on one address hears another.
func covers(bound, address string) bool {
	return bound == address || bound == "::" || bound == "0.0.0.0" && !strings.Contains(address, ":")
}

// ephemeralPort stands for a number that the kernel picks.
func (l *loop) ephemeralPort() int {
	l.network.ephemeral++
	port := firstEphemeralPort + l.network.ephemeral
	l.standIns = append(l.standIns, fmt.Sprint(port))
	return port
}

// listen reports whether the address was free.
func (l *loop) listen(s *socket, address string, port int) bool {
	n := &l.network
	if port == 0 {
		port = l.ephemeralPort()
	} else if !slices.Contains(n.used, port) {
		l.Effects.FixedPort = true
	}
	if slices.ContainsFunc(n.listeners, func(other *socket) bool {
		return other.port == port && (covers(other.address, address) || covers(address, other.address))
	}) {
		return false
	}
	s.address, s.port, s.listening = address, port, true
	n.listeners, n.used = append(n.listeners, s), append(n.used, port)
	l.setReading(s, true)
	return true
}

// connect completes the handshake, or is refused, at once. Either way libuv hears of it in the next poll.
func (l *loop) connect(s *socket, address string, port int) {
	s.connecting, s.port = true, l.ephemeralPort()
	l.epoll.watch(&s.descriptor, writable)
	at := slices.IndexFunc(l.network.listeners, func(other *socket) bool { return other.port == port && covers(other.address, address) })
	if at < 0 {
		if s.reset = true; !slices.Contains(l.network.used, port) {
			l.Note(fmt.Sprintf("The model takes it that no other process listens on port %d.", port))
		}
		return
	}
	listener, accepted := l.network.listeners[at], l.newSocket()
	if len(listener.backlog) > listener.maxBacklog {
		l.Unmodelled("more connections at once than a server's backlog")
	}
	s.peer, accepted.peer, accepted.port = &accepted.endpoint, &s.endpoint, s.port
	listener.backlog = append(listener.backlog, accepted)
	l.epoll.wake(&listener.descriptor)
}

// serve is uv__server_io and uv__stream_io.
func (l *loop) serve(s *socket, due events) {
	l.Clock.Dawdle(typicalSocketCall)
	switch {
	case s.listening:
		for more := true; more && len(s.backlog) > 0; more = !l.Has(oneAcceptPerPoll) {
			accepted := s.backlog[0]
			s.backlog = s.backlog[1:]
			l.notify(&s.handle, "connection", engine.Number(accepted.id))
		}
	case s.connecting:
		s.connecting = false
		l.epoll.watch(&s.descriptor, 0)
		l.account(s)
		fault := s.takeFault()
		if s.peer == nil {
			fault = "ECONNREFUSED"
		}
		l.notify(&s.handle, "connect", l.VM.String(fault))
	default:
		if l.read(s, due); due&hungUp != 0 {
			l.finishShutdown(s)
		}
	}
}

// read makes one call: a short read tells libuv that there is no more, so the end of the stream waits for the next poll.
func (l *loop) read(s *socket, due events) {
	if len(s.unread) > 0 {
		l.notify(&s.handle, "data", l.VM.ArrayBuffer(l.receive(&s.endpoint)))
		if due&hungUp == 0 || s.wanted&readable == 0 || l.Has(endAlwaysPolled) {
			return
		}
	} else if !s.finHeard && s.fault != "" {
		l.setReading(s, false)
		l.notify(&s.handle, "error", l.VM.String(s.takeFault()))
		return
	}
	l.setReading(s, false)
	l.notify(&s.handle, "end")
}

func (l *loop) finishShutdown(s *socket) {
	if s.shutting {
		s.shutting = false
		l.account(s)
		l.sendFin(&s.endpoint)
		l.notify(&s.handle, "shutdown")
	}
}
