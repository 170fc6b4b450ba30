package uv

import "slices"

// This file follows uv__io_poll in https://github.com/libuv/libuv/blob/v1.46.0/src/unix/linux.c
// and ep_send_events in https://github.com/torvalds/linux/blob/v6.1/fs/eventpoll.c

// maxEvents is how many descriptors one call of epoll reports.
const maxEvents = 1024

// Events are what epoll says of a descriptor.
type Events uint8

// The events.
const (
	Readable Events = 1 << iota
	Writable
	// HungUp stands for POLLHUP and POLLERR, which need not be asked for.
	HungUp
)

// A Descriptor is libuv's watcher of a socket or of the wake-up channel, with the kernel's entry for it.
type Descriptor struct {
	// State gives the events that hold now, and Serve runs the callbacks for some.
	State func() Events
	Serve func(Events)

	// wanted is what libuv wants now, and registered what it last told the kernel.
	wanted, registered Events
	listed, changed    bool
}

// Wanted is what libuv is watching for.
func (d *Descriptor) Wanted() Events { return d.wanted }

func (d *Descriptor) due() Events {
	if d.registered == 0 {
		return 0
	}
	return d.State() & (d.registered | HungUp)
}

// An Epoll is Linux's ready list. A descriptor joins it when something happens, and
// stays until a poll finds it idle, so one that was reported last time keeps its place.
type Epoll struct {
	ready []*Descriptor
	// changes wait for the next poll, which passes them to the kernel in order.
	changes []*Descriptor
	scanned bool
}

// A Report is one entry of a poll's answer.
type Report struct {
	*Descriptor
	events Events
}

// Settled says that a poll would find nothing and change nothing.
func (e *Epoll) Settled() bool { return len(e.ready)+len(e.changes) == 0 }

// Scanned says that there has been a poll.
func (e *Epoll) Scanned() bool { return e.scanned }

// Wake is the kernel noticing that a descriptor's state has changed.
func (e *Epoll) Wake(d *Descriptor) {
	if !d.listed && d.due() != 0 {
		d.listed, e.ready = true, append(e.ready, d)
	}
}

// Adopt adds a descriptor that the kernel has been watching since before the program began.
func (e *Epoll) Adopt(d *Descriptor, wanted Events) {
	d.wanted, d.registered = wanted, wanted
	e.Wake(d)
}

// Watch is uv__io_start and uv__io_stop. Wanting nothing does not tell the kernel.
func (e *Epoll) Watch(d *Descriptor, wanted Events) {
	if wanted == d.wanted {
		return
	}
	d.wanted = wanted
	switch {
	case wanted == 0 && d.changed:
		d.changed, e.changes = false, slices.DeleteFunc(e.changes, func(other *Descriptor) bool { return other == d })
	case wanted != 0 && !d.changed:
		d.changed, e.changes = true, append(e.changes, d)
	}
}

// Forget is uv__io_close.
func (e *Epoll) Forget(d *Descriptor) {
	e.Watch(d, 0)
	d.registered = 0
}

// Scan is a poll that does not block.
func (e *Epoll) Scan() []Report {
	e.scanned = true
	for _, d := range e.changes {
		d.changed, d.registered = false, d.wanted
		e.Wake(d)
	}
	e.changes = nil
	var found []Report
	waiting := e.ready
	for ; len(waiting) > 0 && len(found) < maxEvents; waiting = waiting[1:] {
		d := waiting[0]
		due := d.due()
		if due != 0 && d.wanted == 0 {
			d.registered, due = 0, 0
		}
		d.listed = due != 0
		if d.listed {
			found = append(found, Report{d, due})
		}
	}
	e.ready = slices.Clone(waiting)
	for _, reported := range found {
		e.ready = append(e.ready, reported.Descriptor)
	}
	return found
}

// Dispatch runs a report's callbacks, unless an earlier one has taken away the interest in it.
func (r Report) Dispatch() {
	if due := r.events & (r.wanted | HungUp); due != 0 && r.wanted != 0 {
		r.Serve(due)
	}
}
