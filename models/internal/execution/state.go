package execution

import (
	"maps"
	"slices"
	"time"

	"evbench/models/internal/clock"
	"evbench/models/internal/digest"
	"evbench/models/internal/engine"
	"evbench/models/internal/readings"
)

// An Effect is what a host function does to the part of the state that Go holds.
type Effect uint8

// The effects.
const (
	// Unknown is the default. Two paths are in the same state only if they were one path until the last such call.
	Unknown Effect = iota
	// Described says that the loop's State shows all that it changes.
	Described
	// Rehearsable says besides that it may be called in a rehearsal: it changes nothing, or tells the Rehearsal.
	Rehearsable
)

var commonEffects = map[string]Effect{
	"log": Described, "write": Described, "complain": Described,
	"callerFile": Rehearsable, "promiseState": Rehearsable, "queueMicrotask": Rehearsable, "firstUse": Rehearsable, "context": Rehearsable,
}

// A State is a loop's description of all that its future depends on, at a moment when no JavaScript is running.
type State struct {
	// Digest takes what is neither a time nor a JavaScript value.
	digest.Digest
	clock.Live
	Roots []engine.Value
}

// Callback adds a callback that has yet to run.
func (s *State) Callback(callback *Callback) { s.Roots = append(s.Roots, callback.Function) }

// noteHostCall precedes each call of a host function.
func (x *Execution) noteHostCall(effect Effect) {
	if x.Rehearsal != nil {
		if effect != Rehearsable {
			panic(dependent{})
		}
		return
	}
	if effect == Unknown {
		x.undescribed = len(x.Path)
	}
	x.chargeCode()
}

// Visit adds the execution's own part to a loop's state, and ends the path if the search has been there.
func (x *Execution) Visit(s *State) {
	if !x.Clock.Project(s.Live, &s.Digest) {
		return
	}
	s.Int(x.undescribed, x.tasks, x.outcome.Exit, len(x.Assumes))
	for _, choice := range x.Path[:x.undescribed] {
		s.Int(int(choice))
	}
	s.Add(x.output.printed)
	for _, name := range slices.Sorted(maps.Keys(x.code.used)) {
		s.String(name)
	}
	// Code that ran in another order may have taken another time, which counts from a millisecond up.
	s.Int(int(x.Clock.SlackDue()))
	switch x.plan.Distortion.Pace {
	case readings.Typical:
		s.Int(int(x.Clock.TypicalNow() / time.Millisecond))
	case readings.Slowest:
		s.Int(int(x.Clock.SlowestNow() / time.Millisecond))
	}
	x.Chooser.Visit(s.Digest, func() (digest.Digest, bool) { return x.VM.Fingerprint(append(s.Roots, x.host, x.require)) })
}
