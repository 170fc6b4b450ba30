package node

import (
	"os"
	"strconv"
	"strings"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/engine"
)

const (
	defaultThreads, maxThreads = 4, 1024
	threadsVariable            = "UV_THREADPOOL_SIZE"
)

// hostSubmitWork takes a function, the API's name, the least and the most milliseconds that the work can take, and its hops.
func (l *loop) hostSubmitWork(args engine.Args) engine.Value {
	r := &request{Callback: l.Hold(l.VM.Text(args.At(1)), args.At(0)), hops: max(args.At(4).Int(), 1)}
	r.shortest, r.longest = milliseconds(args.At(2)), milliseconds(args.At(3))
	l.enqueue(r, l.Arm(r.Callback))
	return engine.Undefined
}

// hostWork is the same work done on the main thread. It takes the least and the usual milliseconds.
func (l *loop) hostWork(args engine.Args) engine.Value {
	shortest, usual := milliseconds(args.At(0)), milliseconds(args.At(1))
	l.Unmeasured()
	l.Clock.Spend(usual, usual-shortest)
	return engine.Undefined
}

func milliseconds(value engine.Value) time.Duration {
	return time.Duration(value.Int()) * time.Millisecond
}

// enqueue submits a request. The first one starts the threads, so a program can still set their number before it.
func (l *loop) enqueue(r *request, now clock.Instant) {
	if l.pool.threads == 0 {
		setting := os.Getenv(threadsVariable)
		if readByPool := l.Program.Module && !l.Has(moduleEntryBeforeLoop); !readByPool && strings.Contains(l.Program.Source, threadsVariable) {
			value, _ := l.callLibrary("internal/lifecycle", "variable", l.VM.String(threadsVariable))
			setting = l.VM.Text(value)
		}
		if l.pool.threads = defaultThreads; setting != "" {
			threads, _ := strconv.Atoi(setting) // as for libuv, anything else is 0
			l.pool.threads = min(max(threads, 1), maxThreads)
		}
	}
	l.submit(r, now)
}
