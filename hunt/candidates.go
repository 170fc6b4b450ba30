package hunt

import (
	"slices"

	"evbench/drivers/delay"
	"evbench/internal/lazy"
)

// A priority is how likely a kind of delay is to show a race: the lower, the sooner it is tried.
type priority float64

const (
	// A callback of an interval is still waiting when the next tick starts the same work.
	reentry priority = iota
	// A file is made, replaced or removed after another chain has looked at it.
	lateChange
	// Any other delay that reverses a conflict.
	reversal
	// Something else was under way, and will now finish first.
	overlap
	// A reversal that ends as soon as it has happened, for a race that needs a narrow window.
	window
	// Nothing else was under way, but code that does not wait may come first.
	alone
)

// A scene is about one test: the operations that a delay of one of them can reorder.
const usualScene, largestScene = 64, 256

// nearestTimers bounds the later timers that each timer is made due together with.
const nearestTimers = 2

// soonTimerMS bounds the timers that are made due at once, ahead of the immediates set with them.
const soonTimerMS = 10

var changesEntry = lazy.Regexp(`^fs\.(mkdir|rmdir|rename|unlink|open|writeFile|copyFile|link|symlink)$`)

// A candidate is one delay that could be tried on an operation of a trace.
type candidate struct {
	operation *delay.Operation
	phase     delay.Phase
	// until is nil for a hold that lasts until the loop is quiet.
	until    *delay.Operation
	priority priority
	// gapMS is how long it must last for an operation of another thread to come first.
	gapMS float64
}

// A scene's holds and stalls are chosen apart, as one does not get in the way of the other.
type scene struct {
	holds, stalls []candidate
}

// scenesOf lists what can be delayed in a trace, test by test.
func scenesOf(trace delay.Trace, skip []Kind) []*scene {
	conflicts := map[*delay.Operation][]conflict{}
	for _, pair := range conflictsIn(trace) {
		conflicts[pair.first] = append(conflicts[pair.first], pair)
	}
	var scenes []*scene
	for _, operations := range splitIntoTests(trace) {
		s := &scene{}
		for _, operation := range operations {
			switch {
			case operation.Ran == 0 && !operation.CanStartLate, operation.What == "worker.exit", slices.Contains(skip, kindOf(operation.What)):
			case operation.IsTimer():
				s.stalls = append(s.stalls, stallsOf(operation, operations)...)
			default:
				s.holds = append(s.holds, holdsOf(operation, operations, conflicts[operation])...)
			}
		}
		scenes = append(scenes, s)
	}
	return scenes
}

// splitIntoTests cuts each thread where the runner calls the project anew. A long stretch is cut too, where possible at
// a moment when nothing is under way.
func splitIntoTests(trace delay.Trace) [][]*delay.Operation {
	type stretch struct {
		index             int
		firstRan, lastRan float64
	}
	var tests [][]*delay.Operation
	current := map[*delay.Thread]*stretch{}
	for _, operation := range trace.Operations {
		if operation.ByRunner {
			continue
		}
		s := current[operation.Thread]
		if s == nil || operation.StartsTest && s.firstRan > 0 && s.firstRan < operation.Begun ||
			len(tests[s.index]) >= largestScene || len(tests[s.index]) >= usualScene && s.lastRan < operation.Begun {
			s = &stretch{index: len(tests)}
			current[operation.Thread], tests = s, append(tests, nil)
		}
		tests[s.index] = append(tests[s.index], operation)
		s.lastRan = max(s.lastRan, operation.Ran)
		if operation.Ran > 0 && (s.firstRan == 0 || operation.Ran < s.firstRan) {
			s.firstRan = operation.Ran
		}
	}
	return tests
}

func holdsOf(operation *delay.Operation, neighbours []*delay.Operation, conflicts []conflict) []candidate {
	if operation.What == "worker.postMessage" {
		return []candidate{{operation: operation, phase: delay.Start, priority: overlap}}
	}
	done := candidate{operation: operation, phase: delay.Done, priority: alone}
	if slices.ContainsFunc(neighbours, func(other *delay.Operation) bool { return other.Begun < operation.Ran && operation.Ran < other.Ran }) {
		done.priority = overlap
	}
	start := done
	start.phase = delay.Start
	if cause := operation.Cause; cause != nil && cause.What == "setInterval" {
		done.priority = reentry
	}
	var windows []candidate
	for _, pair := range conflicts {
		// A late change shows the other side the old state. A late answer is stale by the time it is acted on.
		held, rank := &done, reversal
		if operation.Changes && operation.CanStartLate {
			held = &start
			if pair.samePath && changesEntry().MatchString(operation.What) {
				rank = lateChange
			}
		}
		held.priority = min(held.priority, rank)
		if pair.second.Thread != operation.Thread {
			held.gapMS = max(held.gapMS, pair.second.Ran-operation.Begun)
		} else if len(windows) < 2 {
			windows = append(windows, candidate{operation: operation, phase: held.phase, until: pair.second, priority: window})
		}
	}
	// If nothing changes what it reads, a late start and a late answer are the same.
	startMatters := operation.Changes || len(conflicts) > 0 || operation.What == "net.connect" || operation.What == "child.exit"
	if startMatters && operation.CanStartLate && operation.What != "fs.close" {
		return append(windows, start, done)
	}
	return append(windows, done)
}

func stallsOf(timer *delay.Operation, neighbours []*delay.Operation) []candidate {
	var stalls []candidate
	due := func(o *delay.Operation) float64 { return o.Begun + o.MS }
	later := slices.DeleteFunc(slices.Clone(neighbours), func(other *delay.Operation) bool {
		// A timeout may only be reached if this very timer ends the work that it waits for: that work was then in time.
		// Otherwise the stall would merely use the timeout up.
		ends := other.ClearedBy == timer || other.Cleared == 0 && !slices.ContainsFunc(neighbours, func(o *delay.Operation) bool { return o.Ran > timer.Ran })
		return !other.IsTimer() || other == timer || other.Begun > timer.Ran || due(other) < due(timer) ||
			due(other)-due(timer) > shortTimerMS || other.Ran < timer.Ran && (other.Ran > 0 || !ends)
	})
	slices.SortStableFunc(later, func(a, b *delay.Operation) int { return int(due(a) - due(b)) })
	for _, other := range later[:min(len(later), nearestTimers)] {
		stall := candidate{operation: timer, phase: delay.Done, until: other, priority: overlap}
		if other.Site == timer.Site {
			stall.priority = alone
		}
		stalls = append(stalls, stall)
	}
	if timer.MS <= soonTimerMS {
		stalls = append(stalls, candidate{operation: timer, phase: delay.Start, priority: alone})
	}
	return stalls
}
