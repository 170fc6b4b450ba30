package delay

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"evbench/timeline"
)

const (
	// LongestSleepMS is the longest timer that a hold waits for. A longer one is always taken for a deadline.
	LongestSleepMS = 1100
	// DeadlineShare is how much of a deadline's spare time may go to delays.
	DeadlineShare = 0.4
)

// A Site is a kind of operation and the lines that start it.
type Site struct {
	What string `json:"what"`
	// Place is the nearest line outside Node itself. Own and Outer are the nearest and the furthest in the project.
	Place timeline.Place `json:"place"`
	Own   timeline.Place `json:"own,omitzero"`
	Outer timeline.Place `json:"outer,omitzero"`
}

// key is the site as the script writes it.
func (s Site) key() string {
	parts := []string{s.What}
	for _, place := range []timeline.Place{s.Place, s.Own, s.Outer} {
		if place.Known() {
			parts = append(parts, place.String())
		} else {
			parts = append(parts, "")
		}
	}
	return strings.Join(parts, "|")
}

// A Call is the Nth operation of a site, counted from 1.
type Call struct {
	Site
	Nth int `json:"nth"`
}

func (c Call) key() string { return fmt.Sprintf("%s#%d", c.Site.key(), c.Nth) }

// A Name finds one operation again in another run.
type Name struct {
	Call
	// Chain, if set, is the first of the sequence of operations within which Nth counts.
	Chain Call `json:"chain,omitzero"`
}

// Known reports whether the name is of an operation.
func (n Name) Known() bool { return n.Nth > 0 }

func (n Name) key() string {
	if n.Chain.Nth == 0 {
		return n.Call.key()
	}
	return n.Call.key() + " in " + n.Chain.key()
}

// A Phase is the moment at which an operation is held.
type Phase string

// The phases. A timer is never held: at its start the thread stalls until it is due, and just before it is done the
// thread stalls until the timer named by Hold.Until is due too.
const (
	// Start makes the operation's effect late.
	Start Phase = "start"
	// Done makes only the news of it late.
	Done Phase = "done"
)

// A Hold is one delay. It ends when Until has run, or else when the loop goes quiet.
type Hold struct {
	Operation Name  `json:"operation"`
	Phase     Phase `json:"phase"`
	Until     Name  `json:"until,omitzero"`
	// QuietMS is how long nothing must happen. It is also the length of a child's or a worker's stall.
	QuietMS float64 `json:"quiet_ms"`
	// ReachMS says that the loop is not quiet while a timer is due this soon after the hold began.
	ReachMS float64 `json:"reach_ms"`
	LimitMS float64 `json:"limit_ms"`
	// Rank orders the holds that could end together, lowest first. Those below 1 leave the thread pool room for the rest.
	Rank float64 `json:"rank"`
}

// An Allowance is the most delay that one deadline can bear, where that is less than its share.
type Allowance struct {
	Timer Call    `json:"timer"`
	MS    float64 `json:"ms"`
}

// A Plan is the delays of one run, and their bounds. The zero Plan only records.
type Plan struct {
	Holds []Hold `json:"holds"`
	// Deadlines are the sites of timers that no delay may run out, beside the runner's and all long ones.
	Deadlines  []Site      `json:"deadlines,omitempty"`
	Allowances []Allowance `json:"allowances,omitempty"`
	// BudgetMS bounds the delays of one thread; 0 leaves that to the script.
	BudgetMS float64 `json:"budget_ms,omitempty"`
}

// script is the plan as the injected script reads it: its module ./plan.
func (p Plan) script(root, folder, preloadOption string) (string, error) {
	type hold struct {
		Operation string  `json:"operation"`
		Phase     Phase   `json:"phase"`
		Until     string  `json:"until,omitempty"`
		QuietMS   float64 `json:"quietMS"`
		ReachMS   float64 `json:"reachMS"`
		LimitMS   float64 `json:"limitMS"`
		Rank      float64 `json:"rank"`
	}
	plan := struct {
		Root           string             `json:"root"`
		Folder         string             `json:"folder"`
		PreloadOption  string             `json:"preloadOption"`
		Holds          []hold             `json:"holds"`
		Deadlines      []string           `json:"deadlines"`
		AllowancesMS   map[string]float64 `json:"allowancesMS"`
		BudgetMS       float64            `json:"budgetMS"`
		LongestSleepMS float64            `json:"longestSleepMS"`
		DeadlineShare  float64            `json:"deadlineShare"`
	}{root, folder, preloadOption, []hold{}, nil, map[string]float64{}, math.MaxInt32, LongestSleepMS, DeadlineShare}
	if p.BudgetMS > 0 {
		plan.BudgetMS = p.BudgetMS
	}
	for _, h := range p.Holds {
		until := ""
		if h.Until.Known() {
			until = h.Until.key()
		}
		plan.Holds = append(plan.Holds, hold{h.Operation.key(), h.Phase, until, h.QuietMS, h.ReachMS, h.LimitMS, h.Rank})
	}
	for _, site := range p.Deadlines {
		plan.Deadlines = append(plan.Deadlines, site.key())
	}
	for _, allowance := range p.Allowances {
		plan.AllowancesMS[allowance.Timer.key()] = allowance.MS
	}
	text, err := json.Marshal(plan)
	return string(text), err
}
