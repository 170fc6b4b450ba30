package node

import (
	"os"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/node/threadpool"
)

// hostSubmitWork takes a function, the API's name, the least and the most milliseconds that the work can take, and its trips.
func (l *loop) hostSubmitWork(args engine.Args) engine.Value {
	r := &threadpool.Request{Callback: l.Hold(l.VM.Text(args.At(1)), args.At(0)), Trips: max(args.At(4).Int(), 1)}
	r.Shortest, r.Longest = milliseconds(args.At(2)), milliseconds(args.At(3))
	l.pool.Submit(r, l.Arm(r.Callback))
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

// poolSize reads the variable as the pool starts, so a program can set it from any of its files before its first request.
func (l *loop) poolSize() string {
	if !l.model.hasEnvironment || l.loadsEntryInLoop() {
		// The program has not looked at process.env, or the pool was already needed to read the program.
		return os.Getenv(threadpool.SizeVariable)
	}
	value, _ := l.CallLibrary("internal/lifecycle", "variable", l.VM.String(threadpool.SizeVariable))
	return l.VM.Text(value)
}
