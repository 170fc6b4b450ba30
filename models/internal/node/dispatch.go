package node

import "slices"

// dispatch runs the callbacks of ready sockets and ports. The thread pool can have
// woken the descriptor that it shares with the ports at any time, so its batch can
// come before any of them, and no later than that descriptor's own place.
func (l *loop) dispatch(reports []report) {
	place := slices.IndexFunc(reports, func(r report) bool { return r.descriptor == &l.ports.descriptor })
	signalled := place >= 0
	if signalled {
		reports = slices.Delete(reports, place, place+1)
	} else {
		place = len(reports)
	}
	var b *batch
	if len(l.pool.requests) > 0 {
		b = &batch{now: l.Clock.Read(), found: l.pool.lastSerial}
	}
	for i, served := 0, false; i <= len(reports); i++ {
		if !served && i <= place {
			served = l.serveWakeUp(b, i < place, signalled && i == place)
		}
		if i < len(reports) {
			reports[i].dispatch()
		}
	}
}

// serveWakeUp is uv__async_io, and reports whether it ran. Unless a port has
// made that certain, it takes a result that was there when the poll began.
func (l *loop) serveWakeUp(atStart *batch, early, certain bool) bool {
	woken := l.ports.woken
	l.ports.woken, l.ports.listed = false, len(l.ports.order)
	var b batch
	if len(l.pool.requests) > 0 {
		b = batch{now: l.Clock.Read(), found: l.pool.lastSerial}
	}
	if !certain {
		if atStart != nil {
			atStart.early = early
		}
		if atStart == nil || !l.deliverNext(atStart) {
			if l.ports.woken = woken; atStart != nil && !early {
				l.hop(atStart.found, atStart.now)
			}
			return false
		}
	}
	for b.found > 0 && l.deliverNext(&b) {
	}
	l.hop(b.found, b.now)
	l.runPorts()
	return true
}
