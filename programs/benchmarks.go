package programs

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"evbench/runtimes"
)

// Each file in benchmarks defines chain, which asks to be called back again and again, for as long as its argument returns true.
//
//go:embed benchmarks
var benchmarkFiles embed.FS

// A Benchmark is one way to get called back.
type Benchmark struct {
	// Name is the call as it is written.
	Name string
	// Family is empty if both have the call.
	Family runtimes.Kind
	// DelayMS is what a timer asks for, and Repeats marks an interval.
	DelayMS float64
	Repeats bool
	// BlurMS is how far the wait can move with nothing changed but where the clock's tick or another thread's wake-up falls.
	BlurMS float64

	file string
	// needs is a function that a runtime without the call lacks.
	needs string
	// warmHops are not timed. A chain with hops is timed for so many, and any other for a fixed time.
	warmHops, hops int
}

const (
	// TimerBlurMS is the tick of the clock by which timers are kept.
	TimerBlurMS = 1
	wakeUpMS    = 0.1
	// pastClamp nested timers reach a browser's 4 ms clamp.
	pastClamp = 8
)

// Benchmarks is in the order in which they are run and shown.
var Benchmarks = []Benchmark{
	{Name: "queueMicrotask", file: "queue-microtask", needs: "queueMicrotask", warmHops: 1},
	{Name: "await", file: "await", needs: "Promise", warmHops: 1},
	{Name: "process.nextTick", Family: runtimes.Node, file: "next-tick", needs: "process.nextTick", warmHops: 1},
	{Name: "setImmediate", Family: runtimes.Node, file: "immediate", needs: "setImmediate", warmHops: 1},
	{Name: "MessageChannel", file: "message-channel", needs: "MessageChannel", warmHops: 1},
	{Name: "postMessage", Family: runtimes.Chrome, file: "post-message", needs: "postMessage", warmHops: 1},
	{Name: "scheduler.postTask", Family: runtimes.Chrome, file: "post-task", needs: "scheduler.postTask", warmHops: 1},
	{Name: "scheduler.yield", Family: runtimes.Chrome, file: "yield", needs: "scheduler.yield", warmHops: 1},
	{Name: "setTimeout(0)", BlurMS: TimerBlurMS, file: "first-timer", needs: "MessageChannel", warmHops: 1},
	{Name: "setTimeout(0) nested", BlurMS: TimerBlurMS, file: "timer", needs: "setTimeout", warmHops: pastClamp, hops: 5},
	{Name: "setTimeout(1)", DelayMS: 1, BlurMS: TimerBlurMS, file: "first-timer", needs: "MessageChannel", warmHops: 1, hops: 12},
	{Name: "setTimeout(10)", DelayMS: 10, BlurMS: TimerBlurMS, file: "timer", needs: "setTimeout", hops: 3},
	{Name: "setTimeout(100)", DelayMS: 100, BlurMS: TimerBlurMS, file: "timer", needs: "setTimeout", hops: 1},
	{Name: "setInterval(10)", DelayMS: 10, Repeats: true, BlurMS: TimerBlurMS, file: "interval", needs: "setInterval", warmHops: 1, hops: 5},
	{Name: "requestAnimationFrame", Family: runtimes.Chrome, BlurMS: TimerBlurMS, file: "frame", needs: "requestAnimationFrame", warmHops: 2, hops: 3},
	{Name: "requestIdleCallback", Family: runtimes.Chrome, BlurMS: TimerBlurMS, file: "idle", needs: "requestIdleCallback", warmHops: 1},
	{Name: "fs.stat", Family: runtimes.Node, BlurMS: wakeUpMS, file: "stat", needs: "require", warmHops: 1},
	{Name: "socket.write", Family: runtimes.Node, BlurMS: wakeUpMS, file: "socket", needs: "require", warmHops: 1},
	{Name: "fetch", Family: runtimes.Chrome, BlurMS: TimerBlurMS, file: "fetch", needs: "fetch", warmHops: 1},
}

// SelectBenchmarks gives those that the names stand for, or all for no name. A name
// may leave out the call's owner or its arguments: nextTick, setTimeout.
func SelectBenchmarks(names []string) ([]Benchmark, error) {
	var known []string
	for _, b := range Benchmarks {
		known = append(known, b.Name)
	}
	answersTo := func(b Benchmark, name string) bool {
		return b.Name == name || strings.HasPrefix(b.Name, name+"(") || strings.HasSuffix(b.Name, "."+name)
	}
	for _, name := range names {
		if !slices.ContainsFunc(Benchmarks, func(b Benchmark) bool { return answersTo(b, name) }) {
			return nil, fmt.Errorf("unknown benchmark %q: the benchmarks are %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(Benchmarks), func(b Benchmark) bool {
		return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return answersTo(b, name) })
	}), nil
}

// Suits reports whether runtimes of a family can have the call.
func (b Benchmark) Suits(family runtimes.Kind) bool { return b.Family == "" || b.Family == family }

// ForModel is a program that prints the wait of one hop, in milliseconds.
func (b Benchmark) ForModel() Input {
	return FromText(b.Name, "benchmark.js", fmt.Sprintf("%s\n%s(chain, %s);\n", benchmarkFile(b.file), benchmarkFile("runner/predict"), b.plan(b.Family)))
}

// BenchmarkSuite is a program that times each benchmark and prints one line of JSON. Beside them it keeps the loop at tasks of length busy.
func BenchmarkSuite(benchmarks []Benchmark, family runtimes.Kind, busy time.Duration) Input {
	var text strings.Builder
	fmt.Fprintf(&text, "%s([\n", benchmarkFile("runner/suite"))
	for _, b := range benchmarks {
		if b.Suits(family) {
			fmt.Fprintf(&text, "{ plan: %s, needs: () => %s, measure:\n%s, chain:\n%s },\n", b.plan(family), b.needs, benchmarkFile("runner/measure"), benchmarkFile(b.file))
		}
	}
	fmt.Fprintf(&text, "], %d);\n", busy.Milliseconds())
	return FromText("bench", "benchmarks.js", text.String())
}

func (b Benchmark) plan(family runtimes.Kind) string {
	// Node's own scheduling is JavaScript, which takes longer to reach full speed than a browser's native code.
	warmMS, ms := 70, 40
	switch {
	case b.hops > 0:
		warmMS, ms = 0, 0
	case b.BlurMS == TimerBlurMS:
		warmMS, ms = 5, 20
	case family == runtimes.Chrome:
		warmMS, ms = 20, 25
	}
	return fmt.Sprintf("{ name: %q, delay: %g, warmHops: %d, warmMs: %d, hops: %d, ms: %d }", b.Name, b.DelayMS, b.warmHops, warmMS, b.hops, ms)
}

func benchmarkFile(name string) string {
	text, err := benchmarkFiles.ReadFile("benchmarks/" + name + ".js")
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(text))
}
