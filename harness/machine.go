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

// cpuShare is the part of a core that a process gets when it asks for all of it. It spins
// for a moment, and takes each jump of the clock for time that went to something else.
func cpuShare() float64 {
	const window, jump, least = 20 * time.Millisecond, 100 * time.Microsecond, 0.05
	var own, last time.Duration
	for start := time.Now(); last < window; {
		now := time.Since(start)
		if now-last < jump {
			own += now - last
		}
		last = now
	}
	return max(float64(own)/float64(last), least)
}

// loadCores keeps every core busy until stop is called. Its threads are extra, so that evbench's own work does not queue behind them.
func loadCores() (stop func()) {
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(2 * cores)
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
		runtime.GOMAXPROCS(cores)
	}
}
