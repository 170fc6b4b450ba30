package delay

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"evbench/timeline"
)

// A Trace is what the threads of one run recorded. Its times are milliseconds on a clock that they share; 0 is never.
type Trace struct {
	// Operations are in the order in which they began, and include the deadlines of the test runner.
	Operations []*Operation
	// Delays are the holds that took effect, in the order in which they began.
	Delays []*Delay
	// Nodes has the version of each binary that was reached, by its path. Package managers do not count.
	Nodes map[string]string
	// Refusals say which Nodes could not take the hooks, and why.
	Refusals []string
}

// A Thread is a process's main thread, or a worker.
type Thread struct {
	// First and Last are the times of its first and its last record.
	First, Last float64
}

// An Operation is one thing that a program waited for.
type Operation struct {
	Call
	Thread *Thread
	// Chain is the first of the sequence that it belongs to, and Step its count among those of its site there.
	Chain *Operation
	Step  int
	// Cause is the operation whose callback led to it, or nil.
	Cause *Operation
	// Ran is when its callback ran, and Cleared when it was found cancelled, just after the callback of ClearedBy.
	Begun, Ran, Cleared float64
	ClearedBy           *Operation
	Facts
	ByRunner bool
	// Spoiled says that holding its start hid an error that the call would have thrown.
	Spoiled bool
}

// Facts are what the script knows of an operation when it begins.
type Facts struct {
	// Paths are the files that it uses, and Changes says that it writes, makes or removes them, unless it fails.
	Paths   []string `json:"paths"`
	Changes bool     `json:"changes"`
	// Opening numbers, within a thread, the call that opened the descriptor that it uses.
	Opening int `json:"opening"`
	// MS is a timer's delay.
	MS           float64 `json:"ms"`
	CanStartLate bool    `json:"canStartLate"`
	// StartsTest says that the runner, or Node's loader, had just called the code that began it.
	StartsTest bool `json:"startsTest"`
}

// IsTimer reports whether the site is of timeouts or of the ticks of an interval.
func (s Site) IsTimer() bool { return s.What == "setTimeout" || s.What == "setInterval" }

// ByCount names the operation among all those of its site.
func (o *Operation) ByCount() Name { return Name{Call: o.Call} }

// ByChain names the operation among those of its site in its chain.
func (o *Operation) ByChain() Name { return Name{Call{o.Site, o.Step}, o.Chain.Call} }

// Is reports whether the operation has a name.
func (o *Operation) Is(name Name) bool { return name == o.ByCount() || name == o.ByChain() }

// A Delay is a hold that took effect. To is the thread's last moment if it ended first.
type Delay struct {
	Hold      Hold
	Operation *Operation
	From, To  float64
}

// A record is one line of a thread's log.
type record struct {
	Event                                   string
	At                                      float64
	ID, Site, Nth, Chain, Step, Cause, Hold int
	What, Call, Own, Outer, Node, Version   string
	ByRunner, Failed                        bool
	Facts
}

func readTrace(folder string, plan Plan) (Trace, error) {
	trace := Trace{Nodes: map[string]string{}}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return trace, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".log" {
			continue
		}
		if err := trace.readThread(filepath.Join(folder, entry.Name()), plan); err != nil {
			return trace, err
		}
	}
	slices.SortStableFunc(trace.Operations, func(a, b *Operation) int { return cmp.Compare(a.Begun, b.Begun) })
	slices.SortStableFunc(trace.Delays, func(a, b *Delay) int { return cmp.Compare(a.From, b.From) })
	refusals, err := os.ReadFile(filepath.Join(folder, "refusals"))
	if errors.Is(err, fs.ErrNotExist) {
		return trace, nil
	}
	trace.Refusals = slices.Compact(slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(refusals)), "\n")))
	return trace, err
}

func (t *Trace) readThread(path string, plan Plan) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	thread := &Thread{}
	sites, operations, open := map[int]record{}, map[int]*Operation{}, map[int]*Delay{}
	for decoder := json.NewDecoder(file); ; {
		var r record
		if decoder.Decode(&r) != nil { // The end, or a line that a kill cut short.
			break
		}
		thread.First, thread.Last = cmp.Or(thread.First, r.At), max(thread.Last, r.At)
		operation := operations[r.ID]
		switch r.Event {
		case "thread":
			t.Nodes[r.Node] = r.Version
		case "site":
			sites[r.ID] = r
		case "begin":
			site := sites[r.Site]
			operation = &Operation{
				Call:   Call{Site{site.What, parsePlace(site.Call), parsePlace(site.Own), parsePlace(site.Outer)}, r.Nth},
				Thread: thread, Step: r.Step, Cause: operations[r.Cause], Begun: r.At, Facts: r.Facts, ByRunner: site.ByRunner,
			}
			operations[r.ID] = operation
			operation.Chain = operations[r.Chain]
			t.Operations = append(t.Operations, operation)
		case "ran":
			operation.Ran, operation.Changes = r.At, operation.Changes && !r.Failed
		case "cleared":
			operation.Cleared, operation.ClearedBy = r.At, operations[r.Cause]
		case "spoiled":
			operation.Spoiled = true
		case "hold":
			open[r.Hold] = &Delay{Hold: plan.Holds[r.Hold], Operation: operation, From: r.At}
			t.Delays = append(t.Delays, open[r.Hold])
		case "release":
			open[r.Hold].To = r.At
		}
	}
	for _, delay := range open {
		delay.To = cmp.Or(delay.To, thread.Last)
	}
	return nil
}

func parsePlace(text string) timeline.Place {
	colon := strings.LastIndexByte(text, ':')
	line, err := strconv.Atoi(text[colon+1:])
	if colon < 0 || err != nil {
		return timeline.Place{}
	}
	return timeline.Place{File: text[:colon], Line: line}
}
