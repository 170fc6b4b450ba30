package chrome

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"evbench/drivers"
	"evbench/internal/jsformat"
	"evbench/timeline"
)

// Each file in js is one function expression, and runs in strict mode.
//
//go:embed js/*.js
var scripts embed.FS

const (
	// binding is the function through which the probe reports.
	binding = "evbenchReport"
	// hook is how the page's scripts and the driver reach the probe. Workers have none.
	hook = `globalThis[Symbol.for('evbench')]?.`
	// workerLock is the Web Lock that a page's workers share while they have work.
	workerLock = "evbench"
)

// link returns a script that calls the function in one file with the parts of the probe and an argument.
func link(entry, argument string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "'use strict';\n%s({\nformatter:\n%s,\nrandomStalls:\n%s,\n", script(entry), jsformat.Source, drivers.RandomStalls)
	for _, part := range []string{"probe", "intercept", "record", "pace", "work", "console", "callbacks", "sources", "messages", "clicks"} {
		fmt.Fprintf(&text, "%s:\n%s,\n", part, script(part))
	}
	return text.String() + "}, " + argument + ");\n"
}

// watchWorker is js/worker.js on one line.
func watchWorker() string { return fmt.Sprintf("(0, eval)(%q)(%q);", script("worker"), workerLock) }

func script(name string) string {
	text, err := scripts.ReadFile("js/" + name + ".js")
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(text))
}

// A plan tells the probe about one trial. It travels in the Server-Timing header,
// which a script can read at once and which leaves the page and its address alone.
type plan struct {
	Trial uint32 `json:"trial"`
	// TimeoutMs counts from the start of the first script.
	TimeoutMs  float64 `json:"timeoutMs"`
	Uses       uses    `json:"uses"`
	DrainPath  string  `json:"drainPath"`
	WorkerLock string  `json:"workerLock"`
	Limits     limits  `json:"limits"`
	// Clicks are in the order in which they are sent.
	Clicks []click `json:"clicks,omitempty"`
	// Rehearsal asks where the clicked elements are.
	Rehearsal bool `json:"rehearsal,omitzero"`
	// Unwatched is that of drivers.Job.
	Unwatched bool `json:"unwatched,omitzero"`
	// Eager sends each line at once, which is slow but survives a crash.
	Eager bool  `json:"eager,omitzero"`
	Pace  *pace `json:"pace,omitempty"`
}

type limits struct {
	Output   int `json:"output"`
	Stderr   int `json:"stderr"`
	Marks    int `json:"marks"`
	Draws    int `json:"draws"`
	Readings int `json:"readings"`
	Messages int `json:"messages"`
}

// plan describes a default trial. Its number tells its reports from those of the page before.
func (s *site) plan(timeout time.Duration) plan {
	return plan{
		Trial:      rand.Uint32(),
		TimeoutMs:  timeline.Milliseconds(timeout),
		Uses:       s.uses(),
		DrainPath:  drainPath,
		WorkerLock: workerLock,
		Limits:     limits{drivers.MaxOutputBytes, drivers.MaxOutputBytes, drivers.MaxMarks, drivers.MaxDraws, timeline.ReadingsKept, timeline.MessagesKept},
	}
}
