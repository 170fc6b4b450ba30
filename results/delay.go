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
	case d.Kind == "":
		return fmt.Sprintf("the %g ms timer on %s", d.AskedMS, d.Place)
	}
	return fmt.Sprintf("the %s on %s", d.Noun(), d.Place)
}
