package node

import (
	"slices"
	"strings"

	"evbench/programs"
	"evbench/timeline"
)

// A plan tells js/replay.js how to follow a schedule: it is the module ./plan.
type plan struct {
	Tactic tactic `json:"tactic"`
	// WarmLoop lets the warm-up turn the loop before the program starts.
	WarmLoop bool `json:"warmLoop"`
	// Modules are loaded beforehand.
	Modules []string `json:"modules"`
	// Positions gives, for a thread-pool request with no marks of its own, the step that
	// follows it. A fraction puts it between two steps.
	Positions map[string]float64 `json:"positions"`
	Steps     []step             `json:"steps"`
}

// A step is a mark, and the state of the loop just before it.
type step struct {
	Op    string        `json:"op"`
	Kind  timeline.Kind `json:"kind,omitempty"`
	Index int           `json:"index"`
	At    int64         `json:"at"`
	Text  string        `json:"text,omitempty"`
	// Immediates is how many are waiting.
	Immediates int `json:"immediates,omitempty"`
	// Slack is the time until a timer that is already set comes due, if there is one.
	Slack *int64 `json:"slack,omitempty"`
}

// A tactic settles what a schedule leaves open.
type tactic struct {
	// Align waits for a fresh millisecond before setting a timer. That leaves
	// the most time, but moves the schedule against timers that have no marks.
	Align bool `json:"align"`
	// Eager waits for the next timer in place, which is exact, but keeps the
	// loop from work that has no marks.
	Eager bool `json:"eager"`
	// Batch lets one poll find all the requests whose callbacks are adjacent.
	Batch bool `json:"batch"`
	// IOTime is how many milliseconds a request is given to finish.
	IOTime float64 `json:"ioTime"`
	// Slack is the least with which a late run may shift the rest of the schedule.
	Slack int `json:"slack"`
}

func tacticFor(attempt int) tactic {
	tactics := []tactic{
		{Align: true, Eager: true, Batch: true, IOTime: 0.1, Slack: 5},
		{Align: true, Eager: true, Batch: true, IOTime: 0.2, Slack: 1000},
		{Align: false, Eager: false, Batch: true, IOTime: 0.05},
		{Align: true, Eager: false, Batch: true, IOTime: 0.05, Slack: 3},
		{Align: true, Eager: true, Batch: true, IOTime: 0.4, Slack: 2},
		{Align: true, Eager: false, Batch: false, IOTime: 0.15, Slack: 1000},
	}
	return tactics[attempt%len(tactics)]
}

func newPlan(schedule []timeline.Mark, attempt int, code programs.Graph, learned continuations) plan {
	steps := stepsOf(schedule)
	return plan{
		Tactic: tacticFor(attempt),
		// Node would not emit 'beforeExit' twice in a row, nor go on after an error thrown in it.
		WarmLoop: !code.MayUse("beforeExit") && !code.MayUse("ncaughtException") && !code.MayUse("domain"),
		Modules: slices.DeleteFunc(append([]string{}, code.Builtins...), func(name string) bool {
			return !slices.Contains(strings.Fields(statelessModules+" http net worker_threads"), name)
		}),
		Positions: learned.positions(steps, attempt),
		Steps:     steps,
	}
}

func stepsOf(schedule []timeline.Mark) []step {
	lastEnter := map[timeline.Callback]int{}
	for i, mark := range schedule {
		if mark.Op == timeline.Enter {
			lastEnter[mark.Callback] = i
		}
	}
	steps := []step{}
	timers := pendingTimers{}
	immediates := 0
	for i, mark := range schedule {
		if mark.Kind == timeline.Script {
			continue
		}
		at := mark.At.Milliseconds()
		steps = append(steps, step{
			Op: [...]string{"arm", "enter", "leave", "print"}[mark.Op], Kind: mark.Kind, Index: mark.Index,
			At: at, Text: firstLine(mark.Text), Immediates: immediates, Slack: timers.slack(at),
		})
		runsLater := lastEnter[mark.Callback] > i
		switch {
		case mark.Kind == timeline.Immediate && mark.Op == timeline.Arm && runsLater:
			immediates++
		case mark.Kind == timeline.Immediate && mark.Op == timeline.Enter:
			immediates--
		case mark.Kind == timeline.Timer || mark.Kind == timeline.Sleep:
			timers.note(mark, runsLater)
		}
	}
	return steps
}

type pendingTimer struct {
	due, period int64
	runsLater   bool
}

type pendingTimers map[timeline.Callback]pendingTimer

func (p pendingTimers) note(mark timeline.Mark, runsLater bool) {
	period := p[mark.Callback].period
	switch {
	case mark.Op == timeline.Leave:
		return
	case mark.Op == timeline.Arm:
		period = max(mark.Asked.Milliseconds(), 1)
	case !runsLater:
		delete(p, mark.Callback)
		return
	}
	p[mark.Callback] = pendingTimer{mark.At.Milliseconds() + period, period, runsLater}
}

func (p pendingTimers) slack(at int64) *int64 {
	const tooManyToSearch = 64
	if len(p) > tooManyToSearch {
		return new(int64)
	}
	var least *int64
	for callback, timer := range p {
		switch slack := timer.due - at; {
		case slack < 0 && !timer.runsLater: // It has been cleared.
			delete(p, callback)
		case least == nil || slack < *least:
			least = &slack
		}
	}
	return least
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
