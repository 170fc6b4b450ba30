package node

import "slices"

// maxEvents is how many descriptors one call of epoll reports.
const maxEvents = 1024

// events are what epoll says of a descriptor.
type events uint8

const (
	readable events = 1 << iota
	writable
	// hungUp stands for POLLHUP and POLLERR, which need not be asked for.
	hungUp
)

// A descriptor is libuv's watcher of a socket or of the wake-up channel, with the kernel's entry for it.
type descriptor struct {
	// wanted is what libuv wants now, and registered what it last told the kernel.
	wanted, registered events
	listed, changed    bool
	state              func() events
	serve              func(events)
}

// An epoll is Linux's ready list. A descriptor joins it when something happens, and
// stays until a poll finds it idle, so one that was reported last time keeps its place.
type epoll struct {
	ready []*descriptor
	// changes wait for the next poll, which passes them to the kernel in order.
	changes []*descriptor
	used    bool
}

// A report is one entry of a poll's answer.
type report struct {
	*descriptor
	events
}

// settled says that a poll would find nothing and change nothing.
func (e *epoll) settled() bool { return len(e.ready)+len(e.changes) == 0 }

func (d *descriptor) due() events {
	if d.registered == 0 {
		return 0
	}
	return d.state() & (d.registered | hungUp)
}

// wake is the kernel noticing that a descriptor's state has changed.
func (e *epoll) wake(d *descriptor) {
	if !d.listed && d.due() != 0 {
		d.listed, e.ready = true, append(e.ready, d)
	}
}

// watch is uv__io_start and uv__io_stop. Wanting nothing does not tell the kernel.
func (e *epoll) watch(d *descriptor, wanted events) {
	if wanted == d.wanted {
		return
	}
	switch d.wanted = wanted; {
	case wanted == 0 && d.changed:
		d.changed, e.changes = false, slices.DeleteFunc(e.changes, func(other *descriptor) bool { return other == d })
	case wanted != 0 && !d.changed:
		d.changed, e.changes = true, append(e.changes, d)
	}
}

func (e *epoll) forget(d *descriptor) {
	e.watch(d, 0)
	d.registered = 0
}

// scan is a poll that does not block.
func (e *epoll) scan() []report {
	e.used = true
	for _, d := range e.changes {
		d.changed, d.registered = false, d.wanted
		e.wake(d)
	}
	var found []report
	waiting := e.ready
	for e.changes = nil; len(waiting) > 0 && len(found) < maxEvents; waiting = waiting[1:] {
		d := waiting[0]
		due := d.due()
		if due != 0 && d.wanted == 0 {
			d.registered, due = 0, 0
		}
		if d.listed = due != 0; d.listed {
			found = append(found, report{d, due})
		}
	}
	e.ready = slices.Clone(waiting)
	for _, reported := range found {
		e.ready = append(e.ready, reported.descriptor)
	}
	return found
}

// dispatch runs a report's callbacks, unless an earlier one has taken away the interest in it.
func (r report) dispatch() {
	if due := r.events & (r.wanted | hungUp); due != 0 && r.wanted != 0 {
		r.serve(due)
	}
}
