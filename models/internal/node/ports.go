package node

import (
	"slices"

	"evbench/models/internal/engine"
	"evbench/models/internal/node/uv"
)

// messagesPerTurn is how many messages a port delivers before it lets the loop go on, unless more were waiting at the start.
// See MessagePort::OnMessage in https://github.com/nodejs/node/blob/v20.20.2/src/node_messaging.cc
const messagesPerTurn = 1000

// A port is one end of a MessageChannel. JavaScript keeps the messages, and the port their number.
type port struct {
	uv.Handle
	sibling  *port
	messages int
	// orphaned says that the sibling's close message waits behind the messages.
	signalled, started, orphaned, closing bool
}

// ports are libuv's async handles. They share one descriptor with the thread pool, which comes first.
type ports struct {
	uv.Descriptor
	all []*port
	// order is the order of their turns.
	order []*port
	// listed is how many there were when libuv began to go through them. One made since waits for the next poll.
	listed int
	woken  bool
}

// hostPort takes an operation, a port's number, and the operation's argument.
func (l *loop) hostPort(operation string, number int, argument engine.Value) engine.Value {
	l.Unmeasured()
	if operation == "open" {
		return engine.Number(l.openChannel())
	}
	p := l.ports.all[number]
	switch operation {
	case "own":
		p.Owner = l.Hold("port", argument)
	case "post":
		if p.closing || p.sibling == nil {
			return engine.Boolean(false)
		}
		p.sibling.messages++
		l.signal(p.sibling)
		return engine.Boolean(true)
	case "take":
		return engine.Boolean(l.take(p, true))
	case "start":
		p.started = argument.True()
		if p.started && (p.messages > 0 || p.orphaned) {
			l.signal(p)
		}
	case "ref":
		p.Refed = argument.True()
		l.io.KeepAlive(&p.Handle, p.Refed && !p.closing)
	case "close":
		l.closePort(p)
	}
	return engine.Undefined
}

// openChannel returns the number of the first of two new ports.
func (l *loop) openChannel() int {
	ps := &l.ports
	if ps.all == nil {
		ps.State = func() uv.Events { return uv.Readable * uv.Events(count(ps.woken)) }
		ps.woken = !l.io.Scanned() && l.Has(startsAwake)
		l.io.Adopt(&ps.Descriptor, uv.Readable)
	}
	first, second := &port{}, &port{}
	first.sibling, second.sibling = second, first
	ps.all, ps.order = append(ps.all, first, second), append(ps.order, first, second)
	return len(ps.all) - 2
}

// signal is uv_async_send.
func (l *loop) signal(p *port) {
	if !p.signalled && !p.closing {
		p.signalled, l.ports.woken = true, true
		l.io.Wake(&l.ports.Descriptor)
	}
}

// beginRound notes which ports libuv will go through.
func (ps *ports) beginRound() { ps.listed = len(ps.order) }

// runPorts gives each signalled port a turn. One that is signalled after its turn waits for the next poll.
// See uv__async_io in https://github.com/libuv/libuv/blob/v1.46.0/src/unix/async.c
func (l *loop) runPorts() {
	ps := &l.ports
	turns := ps.order[:ps.listed]
	ps.order = slices.Clone(ps.order[ps.listed:])
	for _, p := range turns {
		if p.closing {
			continue
		}
		ps.order = append(ps.order, p)
		if !p.signalled {
			continue
		}
		p.signalled = false
		left := max(p.messages+count(p.orphaned), messagesPerTurn)
		for ; left > 0 && l.take(p, p.started); left-- {
			if !l.Notify(&p.Handle, "message") {
				left = 1 // an exception ends the turn
			}
		}
		if left == 0 {
			l.signal(p)
		}
	}
}

// take removes a message if one is wanted. A port that finds its sibling's close message closes too.
func (l *loop) take(p *port, wanted bool) bool {
	if p.messages > 0 && wanted {
		p.messages--
		return true
	}
	if p.messages == 0 && p.orphaned {
		l.closePort(p)
	}
	return false
}

// closePort leaves the sibling unaware until the closing phase.
func (l *loop) closePort(p *port) {
	if p.closing {
		return
	}
	p.closing = true
	l.io.KeepAlive(&p.Handle, false)
	l.io.Closing = append(l.io.Closing, uv.Deferred{Shown: p.Event("close"), Run: func() {
		p.messages = 0
		if p.sibling != nil {
			p.sibling.sibling, p.sibling.orphaned = nil, true
			l.signal(p.sibling)
		}
		l.Notify(&p.Handle, "close")
	}})
}
