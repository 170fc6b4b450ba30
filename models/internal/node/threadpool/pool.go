// Package threadpool is libuv's pool of worker threads: which requests have a thread, and the
// times between which each can finish. The loop's poll phase decides when their callbacks run.
//
// It follows https://github.com/libuv/libuv/blob/v1.46.0/src/threadpool.c
package threadpool

import (
	"slices"
	"strconv"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/execution"
)

// SizeVariable is the environment variable that sets the number of threads.
const SizeVariable = "UV_THREADPOOL_SIZE"

const defaultThreads, maxThreads = 4, 1024

// A Request is work that ends in one callback.
type Request struct {
	*execution.Callback
	// Trips counts the trips through the pool that are left. A readFile makes four: open, stat, read
	// and close. Each needs a poll to start the next, and only the last runs the program's callback.
	Trips int
	// The work itself lasts from Shortest to Longest.
	Shortest, Longest time.Duration
	// InKernel says that the kernel does the waiting, so the request needs no thread.
	InKernel bool
	// FitsIOURing says that libuv can give the work to the kernel, if it uses io_uring.
	FitsIOURing bool
	// Finish, if set, runs just before the callback.
	Finish func()

	// The pool sets these. The request cannot be done before Ready, and after Expected it is late.
	Ready, Expected clock.Instant
	// ID names the request for as long as it lasts.
	ID int

	// serial tells the requests that a poll can find from those queued since it began.
	serial int
	// holdsThread says that it keeps a thread from the others until its callback is due.
	holdsThread bool
	// begun says that it has made a trip, so its work goes on while a later one waits for a thread.
	begun  bool
	hidden []hiddenTrip
	// usual is when its current trip ends in a typical run.
	usual time.Duration
}

// A Mark stands for the requests that had been queued at some moment.
type Mark int

// QueuedBy reports whether a request is one of those.
func (r *Request) QueuedBy(mark Mark) bool { return r.serial <= int(mark) }

// A Pool holds the requests under way, in the order in which threads take them.
type Pool struct {
	// UsesIOURing, if set, is asked when that first makes a difference: when a request would wait for a thread.
	UsesIOURing func() bool

	clock      *clock.Clock
	size       func() string
	requests   []*Request
	lastSerial int
	// threads is 0 until the first request starts them.
	threads int
}

// New makes a pool. It asks size for the value of SizeVariable when it starts its threads.
func New(c *clock.Clock, size func() string) *Pool { return &Pool{clock: c, size: size} }

// Len counts the requests under way.
func (p *Pool) Len() int { return len(p.requests) }

// Mark stands for every request so far.
func (p *Pool) Mark() Mark { return Mark(p.lastSerial) }

// Find gives a request that is under way.
func (p *Pool) Find(id int) *Request {
	return p.requests[slices.IndexFunc(p.requests, func(r *Request) bool { return r.ID == id })]
}

// Submit queues a request at a reading of the clock.
func (p *Pool) Submit(r *Request, now clock.Instant) {
	if p.threads == 0 && !r.InKernel {
		p.threads = threadsFor(p.size())
	}
	p.lastSerial++
	r.ID, r.serial = p.lastSerial, p.lastSerial
	r.holdsThread = !r.InKernel && (r.Trips == 1 || r.Longest > 0)
	r.Ready, r.Expected = now.Add(r.Shortest), now.Add(r.Longest)
	p.estimate(r)
	p.requests = append(p.requests, r)
	p.letKernelAhead()
}

// letKernelAhead starts every waiting request that needs no thread.
// See uv__iou_fs_* in https://github.com/libuv/libuv/blob/v1.46.0/src/unix/linux.c
func (p *Pool) letKernelAhead() {
	mayNeedNone := func(r *Request) bool { return r.InKernel || r.FitsIOURing && p.UsesIOURing != nil }
	if len(p.Started()) == len(p.requests) || !slices.ContainsFunc(p.requests, mayNeedNone) {
		return
	}
	var inKernel, onThreads []*Request
	for _, r := range p.requests {
		if r.InKernel || mayNeedNone(r) && p.UsesIOURing() {
			r.holdsThread, inKernel = false, append(inKernel, r)
		} else {
			onThreads = append(onThreads, r)
		}
	}
	p.requests = append(inKernel, onThreads...)
}

// threadsFor is libuv's init_threads.
func threadsFor(setting string) int {
	if setting == "" {
		return defaultThreads
	}
	threads, _ := strconv.Atoi(setting) // as for libuv, anything else is 0
	return min(max(threads, 1), maxThreads)
}

// Started gives the requests that are not waiting for a thread. They run side by side, so any may finish first.
func (p *Pool) Started() []*Request {
	busy := 0
	for i, r := range p.requests {
		if !r.holdsThread {
			continue
		}
		busy++
		if busy == p.threads {
			return p.requests[:i+1]
		}
	}
	return p.requests
}

// Cancel drops a request that holds no thread.
func (p *Pool) Cancel(r *Request) {
	p.requests = slices.DeleteFunc(p.requests, func(other *Request) bool { return other == r })
}

// Complete takes out a request that a poll has found, and starts those that waited for its thread.
func (p *Pool) Complete(done *Request, now clock.Instant) {
	p.awaitUsualEnd(done)
	running := len(p.Started()) - 1
	p.Cancel(done)
	for _, r := range p.Started()[running:] {
		shortest, longest := r.Shortest, r.Longest
		if r.begun {
			shortest, longest = 0, 0
		}
		r.Ready = p.clock.Later(done.Ready.Add(shortest), r.Ready)
		r.Expected = p.clock.Later(now.Add(longest), r.Expected)
		r.usual = max(r.usual, done.usual+(shortest+longest)/2)
	}
}

// NextTrip queues a completed request again, for the next of its trips.
func (p *Pool) NextTrip(r *Request, now clock.Instant) {
	p.lastSerial++
	r.serial = p.lastSerial
	p.advance(r, now)
	p.requests = append(p.requests, r)
	p.letKernelAhead()
}

func (p *Pool) advance(r *Request, now clock.Instant) {
	r.Trips, r.begun = r.Trips-1, true
	r.Ready, r.Expected = p.clock.Later(now, r.Ready), p.clock.Later(now, r.Expected)
	p.estimateNextTrip(r)
}

// Expectations gives when each started request but one would wake a blocked loop.
func (p *Pool) Expectations(except *Request) []clock.Instant {
	var instants []clock.Instant
	for _, r := range p.Started() {
		if r != except {
			instants = append(instants, r.Expected)
		}
	}
	return instants
}

// Describe shows the pool in a trace.
func (p *Pool) Describe() execution.Queue {
	shown := execution.Queue{Name: "thread pool", Length: len(p.requests)}
	for _, r := range p.requests[:min(len(p.requests), execution.QueueShown)] {
		shown.Waiting = append(shown.Waiting, r.Callback)
	}
	return shown
}
