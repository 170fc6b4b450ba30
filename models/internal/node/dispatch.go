package node

import (
	"slices"

	"evbench/models/internal/node/uv"
)

// dispatch runs the callbacks of ready sockets and ports. The thread pool can have
// woken the descriptor that it shares with the ports at any time, so its batch can
// come before any of them, and no later than that descriptor's own place.
func (l *loop) dispatch(reports []uv.Report) {
	place := slices.IndexFunc(reports, func(r uv.Report) bool { return r.Descriptor == &l.ports.Descriptor })
	signalled := place >= 0
	if signalled {
		reports = slices.Delete(reports, place, place+1)
	} else {
		place = len(reports)
	}
	var b *batch
	if l.pool.Len() > 0 {
		b = l.newBatch()
	}
	for i, served := 0, false; i <= len(reports); i++ {
		if !served && i <= place {
			served = l.serveWakeUp(b, i < place, signalled && i == place)
		}
		if i < len(reports) {
			reports[i].Dispatch()
		}
	}
}

// serveWakeUp runs the thread pool's results and then the ports, and reports whether it did. Unless
// a port has made that certain, it takes a result that was there when the poll began.
// It is uv__async_io: https://github.com/libuv/libuv/blob/v1.46.0/src/unix/async.c
func (l *loop) serveWakeUp(atStart *batch, offeredAgain, certain bool) bool {
	woken := l.ports.woken
	l.ports.woken = false
	l.ports.beginRound()
	var b *batch
	if l.pool.Len() > 0 {
		b = l.newBatch()
	}
	if !certain && !l.deliverFirst(atStart, offeredAgain) {
		l.ports.woken = woken
		return false
	}
	if b != nil {
		for l.deliverNext(b) {
		}
		l.takeHiddenTrip(b)
	}
	l.runPorts()
	return true
}

// deliverFirst reports whether the thread pool had woken the loop when the poll began, and if so runs that result.
func (l *loop) deliverFirst(atStart *batch, offeredAgain bool) bool {
	if atStart == nil {
		return false
	}
	atStart.offeredAgain = offeredAgain
	delivered := l.deliverNext(atStart)
	if !delivered && !offeredAgain {
		l.takeHiddenTrip(atStart)
	}
	return delivered
}
