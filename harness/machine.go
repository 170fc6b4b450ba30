package harness

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// machineID tells machines apart without giving away their names.
func machineID() string {
	host, _ := os.Hostname()                // without it, the processor alone tells them apart
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	return fmt.Sprintf("%.4x", sha256.Sum256(append(regexp.MustCompile(`model name.*`).Find(info), host...)))
}

// cores is read before loadCores can change it.
var cores = runtime.GOMAXPROCS(0)

// cpuShare is the part of the processor that evbench gets when it asks for all of it. It spins on
// every core for a moment, and takes each jump of the clock for time that went to something else.
func cpuShare() float64 {
	const window, jump = 20 * time.Millisecond, 100 * time.Microsecond
	var running atomic.Int64
	var group sync.WaitGroup
	start := time.Now()
	for range cores {
		group.Go(func() {
			var own time.Duration
			for last := time.Since(start); last < window; {
				now := time.Since(start)
				if now-last < jump {
					own += now - last
				}
				last = now
			}
			running.Add(int64(own))
		})
	}
	group.Wait()
	const least = 0.05
	return max(float64(running.Load())/float64(window)/float64(cores), least)
}

// loadCores keeps every core busy until stop is called. Its threads are extra, so that evbench's own work does not queue behind them.
func loadCores() (stop func()) {
	before := runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + cores)
	var stopped atomic.Bool
	var group sync.WaitGroup
	for range cores {
		group.Go(func() {
			for !stopped.Load() {
			}
		})
	}
	return func() {
		stopped.Store(true)
		group.Wait()
		runtime.GOMAXPROCS(before)
	}
}
