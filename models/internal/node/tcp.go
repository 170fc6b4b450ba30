package node

import (
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// Linux's TCP on loopback, where a segment arrives before the call that sent it returns.
const (
	// maxUnread fits the first receive window. How more is split up depends on the kernel's tuning.
	maxUnread = 60_000
	// A connection acknowledges its first quickAcks segments at once.
	quickAcks = 16
	// An acknowledgement that waits for a reply to carry it waits ackDelay, and up to a kernel tick or two more.
	ackDelay, ackSlack = 40 * time.Millisecond, 10 * time.Millisecond
)

// An endpoint is the kernel's side of one socket.
type endpoint struct {
	descriptor
	peer *endpoint
	// backlog holds a listener's connections that have not been accepted.
	backlog []*socket
	unread  []byte
	// fault is the error code that the next call reports.
	fault                          string
	finSent, finHeard, reset, gone bool
	nagle
}

// nagle is what decides whether a small write waits for the one before it to be acknowledged.
type nagle struct {
	noDelay bool
	held    []byte
	// release stands for the peer's delayed acknowledgement while data is held.
	release *request
	// unacked is when the oldest unanswered segment was sent, and heard when the latest one came.
	unacked, heard *clock.Instant
	// replied is the latest write that followed a segment. One that is prompt makes this end delay its acknowledgements.
	replied  *[2]clock.Instant
	segments int
}

func (e *endpoint) events() (due events) {
	if e.reset || e.finSent && e.finHeard {
		due |= hungUp
	}
	if len(e.backlog)+len(e.unread) > 0 || e.finHeard || e.reset {
		due |= readable
	}
	return due | writable
}

// send returns an error code, or "".
func (l *loop) send(e *endpoint, data []byte) string {
	switch {
	case e.fault != "":
		return e.takeFault()
	case e.reset:
		return "EPIPE"
	case len(data) == 0:
		return ""
	case len(e.peer.unread)+len(e.held)+len(data) > maxUnread:
		l.Unmodelled("over 60 kB unread on a socket")
	}
	if e.held = append(e.held, data...); e.release == nil && !l.mustHold(e) {
		l.flush(e)
	}
	return ""
}

func (e *endpoint) takeFault() (code string) {
	code, e.fault = e.fault, ""
	return code
}

// mustHold is Nagle's algorithm. It asks the clock only here, where the answer shows.
func (l *loop) mustHold(e *endpoint) bool {
	if e.noDelay || e.unacked == nil {
		return false
	}
	reply := e.peer.replied
	chatty := reply != nil && !l.Reached(reply[0].Add(ackDelay), reply[1])
	if !chatty && (e.segments <= quickAcks || len(e.peer.unread) == 0) {
		e.peer.replied, e.unacked = nil, nil
		return false
	}
	if l.Reached(l.Clock.Between(e.unacked.Add(ackDelay), e.unacked.Add(ackDelay+ackSlack)), l.Clock.Read()) {
		e.peer.replied, e.unacked = nil, nil
		return false
	}
	e.release = &request{Callback: &execution.Callback{Function: engine.Undefined, API: "delayed TCP acknowledgement"}, hops: 1, shortest: ackDelay, longest: ackDelay + ackSlack}
	e.release.finish = func() {
		e.release, e.peer.replied = nil, nil
		l.acknowledge(e)
	}
	l.enqueue(e.release, *e.unacked)
	e.release.hogs = false
	return true
}

// acknowledge tells an endpoint that all it has sent has arrived.
func (l *loop) acknowledge(e *endpoint) {
	e.unacked = nil
	l.flush(e)
}

// flush sends what is held.
func (l *loop) flush(e *endpoint) {
	if e.release != nil {
		l.pool.requests, e.release = without(l.pool.requests, e.release), nil
	}
	data := e.held
	if e.held = nil; len(data) == 0 || e.reset {
		return
	}
	if e.peer.gone {
		l.abort(e)
		return
	}
	now := l.Clock.Read()
	if e.heard != nil {
		e.replied, e.heard = &[2]clock.Instant{*e.heard, now}, nil
	}
	if e.segments++; e.unacked == nil {
		e.unacked = &now
	}
	e.peer.unread, e.peer.heard = append(e.peer.unread, data...), &now
	l.epoll.wake(&e.peer.descriptor)
	l.acknowledge(e.peer)
}

// receive takes what has arrived. An end that is not delaying its acknowledgements sends one now.
func (l *loop) receive(e *endpoint) (data []byte) {
	if data, e.unread = e.unread, nil; e.replied == nil {
		l.acknowledge(e.peer)
	}
	return data
}

func (l *loop) sendFin(e *endpoint) {
	if l.flush(e); e.peer != nil && !e.finSent && !e.reset {
		e.finSent, e.peer.finHeard = true, true
		l.epoll.wake(&e.peer.descriptor)
		l.epoll.wake(&e.descriptor)
		l.acknowledge(e.peer)
	}
}

// abort is a reset arriving.
func (l *loop) abort(e *endpoint) {
	if e.reset || e.finSent && e.finHeard {
		return
	}
	if e.reset, e.fault = true, "ECONNRESET"; e.finHeard {
		e.fault = "EPIPE"
	}
	l.flush(e)
	l.epoll.wake(&e.descriptor)
}

// hangUp closes the descriptor. Whatever was left unread or unaccepted resets its sender.
func (l *loop) hangUp(e *endpoint, abruptly bool) {
	l.epoll.forget(&e.descriptor)
	for _, waiting := range e.backlog {
		l.hangUp(&waiting.endpoint, true)
	}
	switch e.gone, e.backlog = true, nil; {
	case e.peer == nil:
	case abruptly || len(e.unread) > 0:
		e.held = nil
		l.flush(e)
		l.abort(e.peer)
	default:
		l.sendFin(e)
	}
}
