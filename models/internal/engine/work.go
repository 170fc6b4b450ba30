package engine

import (
	"time"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// WorkUnit is about how long the engine takes for one unit of work.
const WorkUnit = 200 * time.Microsecond

// stepsPerPoll is how many calls and branches the engine runs between two calls of onPoll.
const stepsPerPoll = lib.MJS_INTERRUPT_COUNTER_INIT

// The engine serves small blocks from arenas of this size, which come and go with no relation to the program's work.
const arenaSize = lib.MJS_MALLOC_ARENA_SIZE

// Counts is the work that JavaScript has done, by kind. It does not depend on the machine.
type Counts struct {
	// Steps are calls and branches.
	Steps int
	// Growth is the bytes by which the live heap has passed its earlier peak.
	Growth int
	// Bytes were allocated, filled or copied in bulk.
	Bytes int
	// Inside built-ins, Moves are elements shifted, characters searched or words multiplied, Scans are elements
	// compared or copied, and Conversions are comparisons in a sort or characters parsed or written.
	Moves, Scans, Conversions int
	// Lookups are scans for which this engine has no fast path, and looks each element up as a property.
	Lookups int
}

// Minus is the work done since an earlier count.
func (c Counts) Minus(earlier Counts) Counts { return c.plus(earlier, -1) }

func (c Counts) plus(other Counts, times int) Counts {
	return Counts{
		c.Steps + times*other.Steps, c.Growth + times*other.Growth, c.Bytes + times*other.Bytes,
		c.Moves + times*other.Moves, c.Scans + times*other.Scans, c.Conversions + times*other.Conversions, c.Lookups + times*other.Lookups,
	}
}

// engineTime is about how long this engine takes for the work inside built-ins. BenchmarkWorkLimit checks the rates.
func (c Counts) engineTime() time.Duration {
	return time.Duration(c.Bytes + 2*c.Moves + 5*c.Scans + 20*c.Conversions + 50*c.Lookups)
}

// A meter is the work since the last Restore.
type meter struct {
	// polls counts units of JavaScript's own steps, and native the work inside built-ins and host functions.
	polls  int
	native time.Duration
	counts Counts
	// peak is the most live memory so far.
	peak int
	// codeBytes have been loaded, and builtinCalls made.
	codeBytes, builtinCalls int
}

func (vm *VM) stepsToPoll() *int32 { return &at[lib.TJSContext](vm.context).Finterrupt_counter }

func (vm *VM) resetMeter() {
	*vm.stepsToPoll() = stepsPerPoll
	vm.meter = meter{peak: int(at[lib.TJSRuntime](vm.runtime).Fmalloc_ctx.Fmalloc_state.Fmalloc_size)}
}

// Work is all that has been done since the last Restore, in units of WorkUnit.
func (vm *VM) Work() int {
	return recorded(vm, "Work", func() int { return vm.meter.polls + int(vm.meter.native/WorkUnit) })
}

// Counts is the work since the last Restore.
func (vm *VM) Counts() Counts { return recorded(vm, "Counts", vm.counts) }

func (vm *VM) counts() Counts {
	counts := vm.meter.counts
	counts.Steps += (vm.meter.polls+1)*stepsPerPoll - int(*vm.stepsToPoll())
	return counts
}

// PauseMeter leaves all that happens until resume is called out of both Work and Counts.
func (vm *VM) PauseMeter() (resume func()) {
	before, steps := vm.meter, *vm.stepsToPoll()
	return func() {
		before.peak = vm.meter.peak
		vm.meter, *vm.stepsToPoll() = before, steps
	}
}

// count adds work that is done outside JavaScript's own steps.
func (vm *VM) count(work Counts) {
	vm.meter.counts = vm.meter.counts.plus(work, 1)
	vm.AddWork(work.engineTime())
}

// AddWork counts against MaxWork what a host function is about to do, by an estimate of how long Go takes for it.
func (vm *VM) AddWork(estimate time.Duration) {
	if vm.player.replaying() {
		return
	}
	vm.meter.native += estimate
	vm.checkWork(int(vm.meter.native / WorkUnit))
}

func (vm *VM) countBytes(size int) {
	if size > arenaSize {
		vm.count(Counts{Bytes: size})
	}
}

func (vm *VM) countAllocation(size, live int) {
	if m := &vm.meter; live > m.peak {
		m.counts.Growth += live - m.peak
		m.peak = live
	}
	vm.countBytes(size)
	if vm.MaxWork > 0 {
		vm.countBigIntOperator(size)
	}
}

// checkWork panics, because a promise executor would swallow the engine's own interrupt.
func (vm *VM) checkWork(units int) {
	if vm.MaxWork > 0 && units > vm.MaxWork {
		panic(OutOfWork)
	}
	select {
	case <-vm.Cancel:
		panic(Cancelled)
	default:
	}
}

func onPoll(_ *libc.TLS, _, opaque uintptr) int32 {
	vm := vmOf(opaque)
	vm.meter.polls++
	vm.checkWork(vm.meter.polls)
	return 0
}
