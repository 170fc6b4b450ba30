package results

import (
	"fmt"

	"evbench/timeline"
)

// The kinds of wait that no mark of a timeline has.
const (
	// Message is a message on a port, or from a window to itself.
	Message timeline.Kind = "message"
	// Printed is a duration that the program measured and printed.
	Printed timeline.Kind = "printed"
)

// Noun says what waited.
func (d Delay) Noun() string {
	switch d.Kind {
	case "":
		return "timer"
	case timeline.File:
		return "I/O callback"
	case timeline.Idle:
		return "idle callback"
	}
	return string(d.Kind)
}

// Describe names the wait within a sentence.
func (d Delay) Describe() string {
	switch {
	case d.Kind == Printed:
		return fmt.Sprintf("the duration in %q", d.Printed)
	case d.Firings.From > 0:
		return fmt.Sprintf("the %g ms timer on %s (%s)", d.AskedMS, d.Place, d.Firings)
	case d.Kind == "":
		return fmt.Sprintf("the %g ms timer on %s", d.AskedMS, d.Place)
	}
	return fmt.Sprintf("the %s on %s", d.Noun(), d.Place)
}

// Firings are some of an interval's firings, counted from 1. To is 0 for all that follow, and the zero value stands for all.
type Firings struct {
	From int `json:"from"`
	To   int `json:"to,omitempty"`
}

// Include reports whether a firing is one of them.
func (f Firings) Include(number int) bool { return f.From <= number && (f.To == 0 || number <= f.To) }

// String is empty for the zero value.
func (f Firings) String() string {
	switch {
	case f.From == 0:
		return ""
	case f.To == 0:
		return fmt.Sprintf("firings %d+", f.From)
	case f.To == f.From:
		return fmt.Sprintf("firing %d", f.From)
	}
	return fmt.Sprintf("firings %d–%d", f.From, f.To)
}
