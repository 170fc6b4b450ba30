package engine

import (
	"testing"
	"time"
)

const longInputs = `var list = Array.from({ length: 1e5 }, (_, i) => i), bytes = new Uint8Array(1e6), text = 'a'.repeat(1e6),
	json = JSON.stringify(list), big = 3n ** 100000n, half = 3n ** 50000n, short = text.slice(0, 5000), keys = new Set(),
	rows = list.slice(0, 1e4).map((i) => ({ i }));`

// slowCalls are each a few steps, and far more work than that.
var slowCalls = map[string]string{
	"shift":       "list.push(list.shift())",
	"unshift":     "list.unshift(list.pop())",
	"objects":     "JSON.parse(JSON.stringify(rows))",
	"splice":      "list.push(list.splice(1, 1)[0])",
	"sort":        "list.sort()",
	"indexOf":     "list.indexOf(-1)",
	"lastIndexOf": "list.lastIndexOf(0)",
	"includes":    "text.includes('b')",
	"join":        "list.join()",
	"repeat":      "'ab'.repeat(1e5)",
	"reverse":     "list.reverse()",
	"slice":       "list.slice()",
	"split":       "text.split('b')",
	"parse":       "JSON.parse(json)",
	"stringify":   "JSON.stringify({ list })",
	"fill":        "bytes.fill(1)",
	"set":         "bytes.set(list)",
	"key":         "keys.has(text)",
	"match":       "/b/.test(short)",
	"holes":       "Array(1e5).forEach(Boolean)",
	"all holes":   "Array(4e9).includes(1)",
	"product":     "big * half",
	"remainder":   "big % half",
	"power":       "7n ** 100000n",
	"digits":      "`${big}`",
}

func stopOf(run func()) (stop any) {
	defer func() { stop = recover() }()
	run()
	return nil
}

func withLongInputs(t testing.TB) *VM {
	vm := newVM(t)
	run(t, vm, longInputs)
	vm.Snapshot()
	return vm
}

func TestWorkInsideBuiltinsCountsAgainstTheLimit(t *testing.T) {
	vm := withLongInputs(t)
	for name, call := range slowCalls {
		vm.Restore()
		vm.MaxWork = 20
		// That is under one unit of steps.
		if stop := stopOf(func() { run(t, vm, "for (let i = 0; i < 1000; i++) "+call) }); stop != OutOfWork {
			t.Errorf("%s: stopped with %v after %d units", name, stop, vm.Work())
		}
	}
}

func TestQuickCallsOnLongValuesAreOnlySteps(t *testing.T) {
	vm := withLongInputs(t)
	for _, call := range []string{
		"list.push(list.pop())", "list.indexOf(0)", "list.lastIndexOf(99999)", "list.splice(-1, 1, 0)", "list.slice(0, 2)", "text.charCodeAt(9)",
		"text.indexOf('a', 5e5)", "bytes.fill(1, 0, 2)", "/b/y.test(text)", "keys.has(list)", "list.some((n) => n === 0)",
	} {
		vm.Restore()
		vm.MaxWork = 20
		if stop := stopOf(func() { run(t, vm, "for (let i = 0; i < 1000; i++) "+call) }); stop != nil {
			t.Errorf("%s: stopped with %v", call, stop)
		}
	}
}

func TestStepsAreCountedExactly(t *testing.T) {
	vm := withLongInputs(t)
	vm.Restore()
	const loop = "for (let i = 0; i < 12345; i++);"
	run(t, vm, loop)
	once := vm.Counts().Steps
	resume := vm.PauseMeter()
	run(t, vm, loop)
	resume()
	run(t, vm, loop)
	if twice := vm.Counts().Steps; once < 12345 || twice != 2*once {
		t.Errorf("%d steps for one loop, and %d for two", once, twice)
	}
}

func TestReservedMemoryIsTakenFromTheHeap(t *testing.T) {
	vm := withLongInputs(t)
	vm.Reserve(HeapLimit - 50<<20)
	if stop := stopOf(func() { run(t, vm, "new ArrayBuffer(60 << 20)") }); stop != OutOfMemory {
		t.Errorf("stopped with %v", stop)
	}
	vm.Restore()
	vm.Reserve(HeapLimit - 50<<20)
	if stop := stopOf(func() { vm.Reserve(60 << 20) }); stop != OutOfMemory {
		t.Errorf("stopped with %v", stop)
	}
}

func TestCancelStopsAnEndlessLoop(t *testing.T) {
	vm, cancel := newVM(t), make(chan struct{})
	close(cancel)
	vm.Cancel = cancel
	if stop := stopOf(func() { run(t, vm, "for (;;) try { for (;;); } catch {}") }); stop != Cancelled {
		t.Errorf("stopped with %v", stop)
	}
}

// BenchmarkWorkLimit shows how the real time of each kind of work compares with what it is counted as. Near 1 is right.
func BenchmarkWorkLimit(b *testing.B) {
	vm := withLongInputs(b)
	for name, call := range slowCalls {
		b.Run(name, func(b *testing.B) {
			var counted time.Duration
			for b.Loop() {
				vm.Restore()
				vm.MaxWork = 1500
				stopOf(func() { run(b, vm, "for (;;) "+call) })
				counted += time.Duration(vm.MaxWork) * WorkUnit
			}
			b.ReportMetric(float64(b.Elapsed())/float64(counted), "real/counted")
		})
	}
}
