package loopback

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
	"evbench/models/internal/node/threadpool"
	"evbench/models/internal/node/uv"
)

// Linux's TCP on loopback, where a segment arrives before the call that sent it returns.
// The numbers are TCP_MAX_QUICKACKS and TCP_DELACK_MIN in https://github.com/torvalds/linux/blob/v6.1/include/net/tcp.h
const (
	// A write of segmentSize or more never waits for an acknowledgement.
	segmentSize = 65_483
	// A connection acknowledges its first quickAcks segments at once.
	quickAcks = 16
	// An acknowledgement that waits for a reply to carry it waits ackDelay, and up to a kernel tick or two more.
	ackDelay, ackSlack = 40 * time.Millisecond, 10 * time.Millisecond
)

// An endpoint is the kernel's side of one socket.
type endpoint struct {
	uv.Descriptor
	peer *endpoint
	// backlog holds a listener's connections that have not been accepted.
	backlog []*socket
	// unread is all that the peer has sent, even what its own buffer still holds. unsent is the rest of a write that did not fit.
	unread, unsent []byte
	writableBelow  int
	// overfilled says that unread has outgrown the receive buffer, and window how much of that can be read before a pause.
	overfilled bool
	window     int
	// fault is the error code that the next call reports.
	fault                          string
	finSent, finHeard, reset, gone bool
	nagle
	// heardBy, on the end that another process holds, is called for whatever arrives.
	heardBy func()
}

// arrive tells an endpoint's holder that its state has changed.
func (n *Network) arrive(e *endpoint) {
	if e.heardBy != nil {
		e.heardBy()
	} else {
		n.io.Wake(&e.Descriptor)
	}
}

// nagle is what decides whether a small write waits for the one before it to be acknowledged.
type nagle struct {
	noDelay bool
	held    []byte
	// release stands for the peer's delayed acknowledgement while data is held.
	release *threadpool.Request
	// unacked is when the oldest unanswered segment was sent, and heard when the latest one came.
	unacked, heard *clock.Instant
	// replied is the latest write that followed a segment. One that is prompt makes this end delay its acknowledgements.
	replied  *[2]clock.Instant
	segments int
}

func (e *endpoint) events() (due uv.Events) {
	if e.reset || e.finSent && e.finHeard {
		due |= uv.HungUp
	}
	if len(e.backlog)+len(e.unread) > 0 || e.finHeard || e.reset {
		due |= uv.Readable
	}
	if len(e.unsent) == 0 || e.inFlight() <= e.writableBelow {
		due |= uv.Writable
	}
	return due
}

func (e *endpoint) inFlight() int { return len(e.held) + len(e.peer.unread) }

// send returns an error code, or "".
func (n *Network) send(e *endpoint, data []byte) string {
	switch {
	case e.fault != "":
		return e.takeFault()
	case e.reset:
		return "EPIPE"
	case len(data) == 0:
		return ""
	}
	e.held = append(e.held, data...)
	if len(e.held) >= segmentSize || e.release == nil && !n.mustHold(e) {
		n.flush(e)
	}
	return ""
}

func (e *endpoint) takeFault() (code string) {
	code, e.fault = e.fault, ""
	return code
}

// mustHold is Nagle's algorithm. It asks the clock only here, where the answer shows.
// See tcp_nagle_check and tcp_event_data_sent in https://github.com/torvalds/linux/blob/v6.1/net/ipv4/tcp_output.c
func (n *Network) mustHold(e *endpoint) bool {
	if e.noDelay || e.unacked == nil {
		return false
	}
	reply := e.peer.replied
	pingPong := reply != nil && !n.x.Reached(reply[0].Add(ackDelay), reply[1])
	if !pingPong && (e.segments <= quickAcks || len(e.peer.unread) == 0) {
		e.peer.replied, e.unacked = nil, nil
		return false
	}
	if n.x.Reached(n.x.Clock.Between(e.unacked.Add(ackDelay), e.unacked.Add(ackDelay+ackSlack)), n.x.Clock.Read()) {
		e.peer.replied, e.unacked = nil, nil
		return false
	}
	e.release = &threadpool.Request{
		Callback: &execution.Callback{Function: engine.Undefined, API: "delayed TCP acknowledgement"},
		Trips:    1, Shortest: ackDelay, Longest: ackDelay + ackSlack, InKernel: true,
	}
	e.release.Finish = func() {
		e.release, e.peer.replied = nil, nil
		n.acknowledge(e)
	}
	n.waits.Submit(e.release, *e.unacked)
	return true
}

// acknowledge tells an endpoint that all it has sent has arrived.
func (n *Network) acknowledge(e *endpoint) {
	e.unacked = nil
	n.flush(e)
}

// flush sends what is held.
func (n *Network) flush(e *endpoint) {
	if e.release != nil {
		n.waits.Cancel(e.release)
		e.release = nil
	}
	data := e.held
	e.held = nil
	if len(data) == 0 || e.reset {
		return
	}
	if e.peer.gone {
		n.abort(e)
		return
	}
	now := n.x.Clock.Read()
	if e.heard != nil {
		e.replied, e.heard = &[2]clock.Instant{*e.heard, now}, nil
	}
	e.segments++
	if e.unacked == nil {
		e.unacked = &now
	}
	e.peer.unread, e.peer.heard = append(e.peer.unread, data...), &now
	n.arrive(e.peer)
	n.acknowledge(e.peer)
}

// receive takes what has arrived. An end that is not delaying its acknowledgements sends one now.
func (n *Network) receive(e *endpoint, size int) (data []byte) {
	data, e.unread = e.unread[:size], e.unread[size:]
	if len(e.peer.unsent) > 0 {
		n.io.Wake(&e.peer.Descriptor)
	}
	if e.replied == nil {
		n.acknowledge(e.peer)
	}
	return data
}

func (n *Network) sendFin(e *endpoint) {
	n.flush(e)
	if e.peer != nil && !e.finSent && !e.reset {
		e.finSent, e.peer.finHeard = true, true
		n.arrive(e.peer)
		n.io.Wake(&e.Descriptor)
		n.acknowledge(e.peer)
	}
}

// abort is a reset arriving.
func (n *Network) abort(e *endpoint) {
	if e.reset || e.finSent && e.finHeard {
		return
	}
	e.reset, e.fault = true, "ECONNRESET"
	if e.finHeard {
		e.fault = "EPIPE"
	}
	n.flush(e)
	n.arrive(e)
}

// hangUp closes the descriptor. Whatever was left unread or unaccepted resets its sender.
func (n *Network) hangUp(e *endpoint, abruptly bool) {
	n.io.Forget(&e.Descriptor)
	for _, waiting := range e.backlog {
		n.hangUp(&waiting.endpoint, true)
	}
	e.gone, e.backlog = true, nil
	switch {
	case e.peer == nil:
	case abruptly || len(e.unread) > 0:
		e.held = nil
		if e.peer.overfilled {
			e.peer.unread = e.peer.unread[:min(len(e.peer.unread), n.tuned().window)]
		}
		n.flush(e)
		n.abort(e.peer)
	default:
		n.sendFin(e)
	}
}
