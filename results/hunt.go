package results

import (
	"cmp"
	"fmt"

	"evbench/timeline"
)

// A Hunt is a search for the delays that make a command fail.
type Hunt struct {
	Command []string `json:"command"`
	Outcome Outcome  `json:"outcome"`
	// Explanation says in a sentence or two what was found.
	Explanation string `json:"explanation"`
	// Runs counts the runs of the search, of which the first has no delay. AllRuns adds those that checked a failure.
	Runs    int     `json:"runs"`
	AllRuns int     `json:"all_runs"`
	Seconds float64 `json:"seconds"`
	Seed    uint64  `json:"seed"`
	// Nodes are the versions of Node that the command started.
	Nodes []string `json:"nodes,omitempty"`

	Found        bool          `json:"found"`
	FirstFailure *FirstFailure `json:"first_failure,omitempty"`
	Kind         FailureKind   `json:"kind,omitempty"`
	// Test is empty when the output names none.
	Test string `json:"test,omitempty"`
	// Output is the end of what the failing run printed, and Excerpt the part about the test.
	Output  string      `json:"output,omitempty"`
	Excerpt string      `json:"excerpt,omitempty"`
	Delays  []HuntDelay `json:"delays"`
	// Replayed counts the runs with exactly those delays, and Undelayed the runs with none.
	Replayed  *Tally `json:"replayed,omitempty"`
	Undelayed Tally  `json:"undelayed"`
	// Replay is the command line that makes the failure happen again.
	Replay string `json:"replay,omitempty"`
	// Failing and Passing are the callbacks around the race, in a run with the delays and in one without.
	Failing []HuntStep `json:"failing,omitempty"`
	Passing []HuntStep `json:"passing,omitempty"`

	Tried Tried `json:"tried"`
	// Notes are caveats that a reader must see, one sentence each.
	Notes []string `json:"notes,omitempty"`
}

// An Outcome is how a hunt ended.
type Outcome string

// The outcomes.
const (
	// Race means that delays make the command fail.
	Race Outcome = "race"
	// Flaky means that it sometimes fails without any, and Failing that it always does.
	Flaky   Outcome = "flaky"
	Failing Outcome = "broken"
	// Survived means that it passed every run.
	Survived Outcome = "passed"
	// Unrepeated means that it failed, but too seldom under the same delays to blame them.
	Unrepeated Outcome = "unrepeated"
	// Unreached means that the hooks were in no Node process, or that some did not work.
	Unreached Outcome = "unreached"
	// Outdated means that a replay no longer fits the code.
	Outdated Outcome = "outdated"
	// Stopped means that the hunt was interrupted before it found anything.
	Stopped Outcome = "interrupted"
)

var outcomeStatuses = map[Outcome]Status{
	Race: Failed, Flaky: Failed, Failing: Errored, Survived: Passed,
	Unrepeated: Unjudged, Unreached: Unjudged, Outdated: Unjudged, Stopped: Unjudged,
}

// Status is what the hunt counts for. No hunt counts for nothing.
func (h *Hunt) Status() Status {
	if h == nil {
		return Passed
	}
	return outcomeStatuses[h.Outcome]
}

// A FailureKind is how a run went wrong.
type FailureKind string

// The kinds of failure.
const (
	Fails FailureKind = "fails"
	Hangs FailureKind = "hangs"
)

// FirstFailure is the run, counted from 1, that first showed the failure, and how long the hunt had then taken.
type FirstFailure struct {
	Run     int     `json:"run"`
	Seconds float64 `json:"seconds"`
}

// A Tally counts the failures among some runs.
type Tally struct {
	Failed int `json:"failed"`
	Of     int `json:"of"`
}

// Tried says how much a hunt covered.
type Tried struct {
	// Operations counts those that ended in some run, and Delayed those that were held in some run.
	Operations int `json:"operations"`
	Delayed    int `json:"delayed"`
	// Pairs counts pairs of operations on one file, of which one changes it and neither leads to the other.
	// PairsReversed counts those that were seen in both orders.
	Pairs         int `json:"pairs"`
	PairsReversed int `json:"pairs_reversed"`
}

// An Operation is something that a program waited for, and the line that started it.
type Operation struct {
	What string `json:"what"`
	timeline.Place
	// From is the project's line that led to it, where that is another.
	From timeline.Place `json:"from,omitzero"`
	// TimerMS is the delay that a timer asked for.
	TimerMS float64 `json:"timer_ms,omitempty"`
}

// String gives "fs.mkdir at node_modules/mkdirp/index.js:13 (from test.js:12)".
func (o Operation) String() string {
	text := o.What
	if o.TimerMS > 0 {
		text += fmt.Sprintf("(%g)", o.TimerMS)
	}
	if o.Known() {
		text += " at " + o.Place.String()
	}
	if o.From.Known() {
		text += " (from " + o.From.String() + ")"
	}
	return text
}

// A HuntDelay is one side of a race, with the other.
type HuntDelay struct {
	Operation
	// Held is "start" when the operation's effect was late, "done" when only the news of it was, and "stall" when the
	// whole thread was.
	Held string  `json:"held"`
	MS   float64 `json:"ms"`
	// OvertakenBy is nil when only code that waits for nothing came first.
	OvertakenBy *Operation `json:"overtaken_by,omitempty"`
}

// A HuntStep is one callback of a run.
type HuntStep struct {
	AtMS float64 `json:"at_ms"`
	Operation
	// Path is the file that the operation used.
	Path string `json:"path,omitempty"`
	// Role is "delayed" or "overtakes" for the two sides of the race.
	Role string `json:"role,omitempty"`
	// NeverRan says that it was cancelled, or that the process ended first.
	NeverRan bool `json:"never_ran,omitempty"`
	// Skipped counts the callbacks left out just before this one.
	Skipped int `json:"skipped,omitempty"`
}

// The roles of a step.
const (
	RoleDelayed   = "delayed"
	RoleOvertakes = "overtakes"
)

func (h *Hunt) check() *flaw {
	if h == nil {
		return nil
	}
	_, known := outcomeStatuses[h.Outcome]
	found := cmp.Or(
		require(known, "outcome", fmt.Sprintf("unknown outcome %q", h.Outcome)),
		require(h.Found == (h.Status() == Failed), "found", "it contradicts the outcome"),
	)
	if found != nil {
		found.path = append([]string{"hunt"}, found.path...)
	}
	return found
}
