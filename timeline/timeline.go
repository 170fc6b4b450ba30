// Package timeline is the vocabulary in which a real trial and a model's
// schedule say what ran and when. It holds no behaviour of either.
package timeline

import (
	"math"
	"time"
)

// A Kind is a family of callbacks that a probe can bracket.
type Kind string

// The kinds, each with the calls that register one. Only calls made by the
// program count, and only those that return without throwing.
const (
	// Script is the program's top level. Only its Enter is marked.
	Script Kind = "script"
	// Timer is setTimeout and setInterval.
	Timer Kind = "timer"
	// Sleep is setTimeout of timers/promises, or its promisified twin, given no signal.
	Sleep Kind = "sleep"
	// Immediate is setImmediate.
	Immediate Kind = "immediate"
	// File is the callback form of readFile, writeFile, appendFile, stat and readdir.
	File Kind = "file"
	// Frame is requestAnimationFrame. Its timestamp is a Performance reading, just after the Enter.
	Frame Kind = "frame"
	// Idle is requestIdleCallback.
	Idle Kind = "idle"
	// Task is scheduler.postTask.
	Task Kind = "task"
	// Click is a click directive, indexed in source order. Only its Enter is
	// marked, ahead of the first listener of the click event.
	Click Kind = "click"
)

// A Callback is the Index-th registration of its Kind, counted from 0.
type Callback struct {
	Kind  Kind
	Index int
}

// An Op is what happened to a callback.
type Op uint8

const (
	// Arm is stamped just before the runtime's own function is called, and
	// again for each refresh of a timer. An interval's repeats have no Arm.
	Arm Op = iota
	// Enter is stamped just before the callback runs.
	Enter
	// Leave is stamped when it has returned or thrown, before any tick or microtask.
	Leave
	// Print is stamped when console.log, info or debug has returned. It has no Callback.
	Print
)

// A Mark is one stamped event.
type Mark struct {
	Op Op
	Callback
	// At counts from an origin at or before the start of the script. In Node
	// the origin is a whole millisecond of the monotonic clock, so truncating At
	// gives the event loop's own reading.
	At time.Duration
	// Place and Asked are set on the Arm of a Timer or a Sleep: where it was called,
	// and the delay as a number, where anything that is not a finite positive number counts as 0.
	// A probe sets Place on every Arm.
	Place Place
	Asked time.Duration
	// Text is what a Print wrote. A model must set it in a schedule, as steering
	// places I/O that has no marks by it. A probe leaves it empty.
	Text string
}

// A Clock is a source of time that a program can read.
type Clock uint8

const (
	// Wall is Date.now.
	Wall Clock = iota
	// Performance is performance.now.
	Performance
)

// ReadingsKept is how many readings of one clock a probe keeps between two
// marks. It keeps the last one as well, which is where a busy-wait ended.
const ReadingsKept = 32

// A Reading is a value that the program got from a clock.
type Reading struct {
	Clock Clock
	// Marks is how many marks came before it.
	Marks int
	// Value is in milliseconds, as the program saw it.
	Value float64
}

// MessagesKept bounds the messages that a probe times.
const MessagesKept = 2000

// A Message is where one was posted, and how long it then waited.
type Message struct {
	Place Place
	Wait  time.Duration
}

// A Record is everything that a model needs to follow one real trial.
type Record struct {
	// Watched lists the kinds that Marks covers in full.
	Watched  []Kind
	Marks    []Mark
	Readings []Reading
	// Origin is the wall-clock time at which At is zero.
	Origin time.Time
	// Draws are the results of Math.random, in order.
	Draws []float64
	// Messages are the first MessagesKept that were delivered. They have no marks, and no model follows them.
	Messages []Message
	// Truncated says that the marks or the draws stop before the trial did.
	Truncated bool
}

// Milliseconds converts a duration.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Duration converts the milliseconds that a probe reports. It caps those that would overflow.
func Duration(milliseconds float64) time.Duration {
	const longest = 1 << 62
	return time.Duration(min(math.Round(milliseconds*float64(time.Millisecond)), longest))
}
