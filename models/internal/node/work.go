package node

import (
	"os"
	"time"

	"evbench/models/internal/engine"
	"evbench/models/internal/node/threadpool"
)

// hostSubmitWork takes a function, the API's name, the least and the most milliseconds that the work can take, and its trips.
func (l *loop) hostSubmitWork(function engine.Value, api string, leastMS, mostMS float64, trips int) {
	r := &threadpool.Request{Callback: l.Hold(api, function), Trips: max(trips, 1)}
	r.Shortest, r.Longest = milliseconds(leastMS), milliseconds(mostMS)
	l.pool.Submit(r, l.Arm(r.Callback))
}

// hostWork is the same work done on the main thread. It takes the least and the usual milliseconds.
func (l *loop) hostWork(leastMS, usualMS float64) {
	shortest, usual := milliseconds(leastMS), milliseconds(usualMS)
	l.Unmeasured()
	l.Clock.Spend(usual, usual-shortest)
}

// milliseconds drops the fraction, as the loop's clock does.
func milliseconds(count float64) time.Duration { return time.Duration(count) * time.Millisecond }

// poolSize reads the variable as the pool starts, so a program can set it from any of its files before its first request.
func (l *loop) poolSize() string {
	if !l.model.hasEnvironment || l.loadsEntryInLoop() {
		// The program has not looked at process.env, or the pool was already needed to read the program.
		return os.Getenv(threadpool.SizeVariable)
	}
	value, _ := l.CallLibrary("internal/lifecycle", "variable", l.VM.String(threadpool.SizeVariable))
	return l.VM.Text(value)
}
