package engine

import "time"

// About how long this engine takes, on one of two shared x86-64 cores. They were fitted to searches of programs
// that mostly load packages, format objects, work on buffers, files or a document, or only count.
const (
	stepTime, builtinCallTime = 60 * time.Nanosecond, 450 * time.Nanosecond
	// These are for a byte of compiled code that is loaded, and for one that the heap gains.
	codeByteTime, growthTime = 5 * time.Nanosecond, 3 * time.Nanosecond
	// nodeTime is for reading a node of the heap's graph, and exchangeTime for replaying an exchange.
	nodeTime, exchangeTime = 100 * time.Nanosecond, 40 * time.Nanosecond
)

// copyTime is for copying or hashing memory.
func copyTime(bytes int) time.Duration { return time.Duration(bytes / 12) }

// time is for all that has run since the program's start.
func (m *meter) time(counts Counts) time.Duration {
	return m.native + time.Duration(counts.Steps)*stepTime + time.Duration(m.builtinCalls)*builtinCallTime +
		time.Duration(m.codeBytes)*codeByteTime + time.Duration(counts.Growth)*growthTime
}

// Effort is about how long the VM has worked since the last Restore or Resume. It is counted, so it is the same on every machine.
func (vm *VM) Effort() time.Duration { return vm.meter.time(vm.counts()) + vm.overhead }
