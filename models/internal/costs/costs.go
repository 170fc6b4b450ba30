// Package costs is the one table of measured times that the models use.
//
// Unless a row says otherwise, its figure is the median that testdata/measure.mjs printed for the quoted
// name, with Node 20.20 or Chromium 156 on two shared x86-64 cores. They are constants, so a prediction is
// the same on every machine.
package costs

import "time"

const (
	us = time.Microsecond
	ms = time.Millisecond
)

// A Cost is how long something takes. It may always take less, down to no time at all.
type Cost struct {
	// Usual decides which ordering is listed first, and rules none out.
	Usual time.Duration
	// Most is the longest that counts as running and not as stall.
	Most time.Duration
}

// Plus adds two costs.
func (c Cost) Plus(other Cost) Cost { return Cost{c.Usual + other.Usual, c.Most + other.Most} }

// measured allows half as much again as a median. Without other load, nine runs in ten stayed within a third.
func measured(median time.Duration) Cost { return Cost{median, median * 3 / 2} }

// A Rate is the cost of one unit of counted work, in nanoseconds.
type Rate struct{ Usual, Most float64 }

// Of is the cost of a number of units.
func (r Rate) Of(units int) Cost {
	return Cost{time.Duration(r.Usual * float64(units)), time.Duration(r.Most * float64(units))}
}

// Counted work in V8. Units of one kind differ, so Most is taken from the slowest snippet of that kind.
var (
	// ColdStep is a call or a branch in the interpreter: "1e4 turns", of two steps each, took 0.44 ms at least.
	ColdStep = Rate{22, 45}
	// Step is one in compiled code: "1e6 turns" took 3 ms, "1e7 turns" 29 ms and "fib 27" 3.8 ms.
	Step = Rate{1.5, 6}
	// Growth is a byte that the heap gains: "1e5 objects", which fill 19 MB in the model, took 27 ms.
	Growth = Rate{1, 2.5}
	// Byte is filled, copied or hashed: "fill 2e7 bytes" took 16 ms, and "hash 2e7 bytes" 18 ms.
	Byte = Rate{0.5, 1.5}
	// Move is an element that shift or splice moves, or a character searched. V8 does these in bulk or not at all.
	Move = Rate{0.05, 0.4}
	// Scan is an element compared or copied: "100 scans of 2e5" took 16 ms.
	Scan = Rate{0.8, 2}
	// Conversion is a comparison in a sort, or a character parsed or written: "sort 2e5" took 49 ms for
	// 3.5 million, and "stringify 2e5" and "parse 2e5" 7 and 10 ms for 1.2 million.
	Conversion = Rate{9, 22}
	// Scheduling is a call that hands the loop a callback: "1000 timers" took 1.6 ms in Node and 3.7 ms in Chrome.
	Scheduling = Rate{1000, 4000}
)

// ColdSteps run before V8 has compiled a loop: "1e5 turns" took 1.4 ms at least, of which 0.3 ms is compiled code.
const ColdSteps = 50_000

var (
	// Print is a line of output: "1000 logs" took 17 ms in Node and 13 ms in Chrome.
	Print = measured(17 * us)
	// ColdPrint is one of the first ColdCalls lines: "second log".
	ColdPrint = measured(70 * us)
	// Callback is the way from the loop into JavaScript and back. A chain of immediates makes 810,000 turns a second.
	Callback = Cost{1 * us, 3 * us}
	// Iteration is one turn of libuv's loop, which is the rest of that chain's time. The first few take 18 µs each.
	Iteration = Cost{1 * us, 2 * us}
	// ColdCallback is one of the first ColdCalls callbacks. It is between "second timer" and "first immediate".
	ColdCallback = measured(50 * us)
)

// WakeUp is how late a blocked loop usually wakes: a 5 ms interval in Node fell behind by 0.14 to 0.19 ms a beat.
const WakeUp = 150 * us

// ColdCalls is how often a function runs before V8 starts to keep type feedback for it.
// https://v8.dev/blog/v8-lite#lazy-feedback-allocation
const ColdCalls = 8

// A FirstUse is what a runtime spends once, mostly on compiling its own JavaScript.
type FirstUse struct {
	Cost
	// Afterwards is the part that is spent once the running callback has returned.
	Afterwards time.Duration
	// Needs names another row that is paid with this one, unless it has been already.
	Needs string
}

// Output names the row for the first write to stdout or stderr.
const Output = "output"

// NodeFirstUses has a row for each built-in module ("require NAME"), lazy global ("global NAME") and other
// feature that takes 0.1 ms or more at first. A row's figure leaves out what it needs.
//
// The first write leaves a tick behind: a first immediate ran 0.42 ms after the script's end with it, and 0.14 ms
// without. A third of the first timer's cost comes after it has read the clock: a zero timer then beats an
// immediate in a quarter of runs.
var NodeFirstUses = map[string]FirstUse{
	Output:        {measured(2200 * us), 300 * us, "net"},       // "first log" took 4.6 ms, and "log after net" 2.3 ms
	"inspect":     {Cost: measured(1100 * us)},                  // "first object logged"
	"locale":      {Cost: measured(15 * ms)},                    // "first locale"
	"timer":       {measured(200 * us), 110 * us, ""},           // "first timer", less "second timer"
	"immediate":   {Cost: measured(150 * us)},                   // "first immediate"
	"file stream": {Cost: measured(1900 * us), Needs: "stream"}, // "first file stream"
	"assert":      {Cost: measured(1400 * us), Needs: "net"},
	"crypto":      {Cost: measured(2000 * us), Needs: "stream"},
	"dns":         {Cost: measured(900 * us)},
	"fs/promises": {Cost: measured(1300 * us)},
	"http":        {Cost: measured(1300 * us), Needs: "net"},
	// These are from testdata/measure-http.js. Loading fetch took 28 ms on Node 20 and up to 80 ms on 24.
	"http request":    {Cost: measured(2200 * us)},
	"http handler":    {Cost: measured(1500 * us)},
	"http response":   {Cost: measured(1500 * us)},
	"fetch":           {Cost: Cost{28 * ms, 100 * ms}, Needs: "http"},
	"fetch parser":    {Cost: measured(4 * ms)},
	"fetch response":  {Cost: measured(6 * ms)},
	"fetch body":      {Cost: measured(2 * ms)},
	"net":             {Cost: measured(1000 * us), Needs: "stream"},
	"os":              {Cost: measured(300 * us)},
	"perf_hooks":      {Cost: measured(100 * us), Needs: "performance"},
	"readline":        {Cost: measured(700 * us)},
	"stream":          {Cost: measured(1400 * us)},
	"string_decoder":  {Cost: measured(180 * us)},
	"timers/promises": {Cost: measured(200 * us)},
	"worker_threads":  {Cost: measured(500 * us), Needs: "MessageChannel"},
	"zlib":            {Cost: measured(700 * us), Needs: "stream"},
	"performance":     {Cost: measured(900 * us)},
	"AbortController": {Cost: measured(250 * us)},
	"MessageChannel":  {Cost: measured(300 * us), Needs: "stream"},
}

// ChromeFirstUses is the same for a page, whose APIs are native code.
var ChromeFirstUses = map[string]FirstUse{
	Output:   {Cost: measured(200 * us)}, // "first log"
	"locale": {Cost: measured(15 * ms)},  // "first locale"
}

// Files in Node, on the main thread.
var (
	// FileRead is a synchronous call that writes nothing: "100 readFileSync" took 1.9 ms.
	FileRead = measured(20 * us)
	// FileWrite depends on the disk: "100 writeFileSync" took 3.6 ms for new files, and 44 ms to replace them.
	FileWrite = Cost{150 * us, 600 * us}
	// ModuleFile is finding, reading and compiling one small file: "require a file".
	ModuleFile = measured(400 * us)
)
