package node

import (
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

const (
	// typicalHop is one trip through the pool in a cold process.
	typicalHop = 150 * time.Microsecond
	// typicalPoolStart is what the first request spends on starting the threads.
	typicalPoolStart = 700 * time.Microsecond
)

// A request is work for the thread pool that ends in one callback.
type request struct {
	*execution.Callback
	// hops counts the trips through the pool that are left. JavaScript sees only
	// the last, so the others are taken as early as they can be. When a poll misses
	// the last, it may just as well have been one of them that was missed.
	hops   int
	lapses []lapse
	// The work itself lasts from shortest to longest.
	shortest, longest time.Duration
	// It cannot be done before ready, and after expected it is late.
	ready, expected clock.Instant
	typical         time.Duration
	// hogs says that it holds a thread until its callback is due.
	hogs bool
	// begun says that it has made a trip, so its work goes on while a later one waits for a thread.
	begun bool
	// serial tells the requests that a poll can find from those made since.
	serial int
	// finish runs just before the callback.
	finish func()
}

// A pool holds the requests under way, in the order in which threads take them.
type pool struct {
	requests   []*request
	lastSerial int
	threads    int
}

// submit starts a request at a reading of the clock.
func (l *loop) submit(r *request, now clock.Instant) {
	r.hogs = r.hops == 1 || r.longest > 0
	r.ready, r.expected = now.Add(r.shortest), now.Add(r.longest)
	r.typical = l.Clock.TypicalNow() + typicalHop + (r.shortest+r.longest)/2
	if l.pool.lastSerial++; l.pool.lastSerial == 1 {
		l.Clock.Dawdle(typicalPoolStart)
		r.typical += typicalPoolStart
	}
	r.serial, l.pool.requests = l.pool.lastSerial, append(l.pool.requests, r)
}

// started gives the requests that are not queued behind four others.
func (p *pool) started() []*request {
	hogs := 0
	for i, r := range p.requests {
		if hogs += count(r.hogs); hogs == p.threads {
			return p.requests[:i+1]
		}
	}
	return p.requests
}

func (p *pool) hasHiddenWork() bool {
	return slices.ContainsFunc(p.started(), func(r *request) bool { return r.hops > 1 })
}

// hop takes one hidden trip for each started request up to a serial number, and reports whether any was taken.
func (l *loop) hop(upTo int, now clock.Instant) bool {
	started := l.pool.started()
	var stay, moved []*request
	for _, r := range started {
		if r.hops == 1 || r.serial > upTo {
			stay = append(stay, r)
			continue
		}
		r.hops, r.begun = r.hops-1, true
		r.lapses = append(r.lapses, lapse{r.expected, now, r.typical > l.Clock.TypicalNow()})
		r.expected, r.typical = l.Clock.Later(now, r.expected), max(r.typical, l.Clock.TypicalNow())+typicalHop
		moved = append(moved, r)
	}
	if len(moved) > 0 {
		// Its next trip joins the back of the queue.
		l.pool.requests = slices.Concat(stay, l.pool.requests[len(started):], moved)
	}
	return len(moved) > 0
}

// release takes a finished request out of the pool, and starts those that waited for its thread.
func (l *loop) release(done *request, now clock.Instant) {
	running := len(l.pool.started()) - 1
	at := slices.Index(l.pool.requests, done)
	l.pool.requests = slices.Delete(l.pool.requests, at, at+1)
	for _, r := range l.pool.started()[running:] {
		shortest, longest := r.shortest, r.longest
		if r.begun {
			shortest, longest = 0, 0
		}
		r.ready = l.Clock.Later(done.ready.Add(shortest), r.ready)
		r.expected = l.Clock.Later(now.Add(longest), r.expected)
		r.typical = max(r.typical, done.typical+(shortest+longest)/2)
	}
}

// expectations gives when each started request but one would wake a blocked loop.
func (p *pool) expectations(except *request) []clock.Instant {
	var instants []clock.Instant
	for _, r := range p.started() {
		if r != except {
			instants = append(instants, r.expected)
		}
	}
	return instants
}

// typicalFirst is when, in a typical run, the first request is done, and no earlier than now.
func (p *pool) typicalFirst(now time.Duration) time.Duration {
	first := clock.Unlimited
	for _, r := range p.started() {
		first = min(first, r.typical)
	}
	return max(first, now)
}

func (p *pool) describe() execution.Queue {
	shown := execution.Queue{Name: "thread pool", Length: len(p.requests)}
	for _, r := range p.requests[:min(len(p.requests), execution.QueueShown)] {
		shown.Waiting = append(shown.Waiting, r.Callback)
	}
	return shown
}

func (r *request) typicalEnd() time.Duration { return r.typical + time.Duration(r.hops-1)*typicalHop }
