package explain

import (
	"fmt"
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// A Parting is where and why two orderings part.
type Parting struct {
	// First and Second are the orderings' numbers, the lower one first.
	First, Second int
	// Line is the index of the first line of output that differs.
	Line int
	// Steps numbers the step at which each of the two wins the race, from 1. It is zero if no race was found.
	Steps [2]int
	// Sentence gives the cause, with the program's line numbers. It is
	// empty when the traces stop short of the parting.
	Sentence string
}

// Rivals lists the pairs of orderings whose difference is worth explaining, each with the lower number first.
func Rivals(result results.Result) (pairs [][2]int) {
	add := func(number, other int) {
		if pair := [2]int{min(number, other), max(number, other)}; traced(result, number) && traced(result, other) && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	for _, claim := range result.Claims {
		add(claim.Ordering, claim.Nearest)
	}
	for i := range result.Orderings {
		add(i+1, nearest(result, i+1))
	}
	return pairs
}

func traced(result results.Result, number int) bool {
	return 0 < number && number <= len(result.Orderings) && result.Orderings[number-1].Trace != nil
}

// Cause sets a claim's counter-example against the nearest ordering that keeps the claim. It sets any other ordering against
// the earlier one that stays with it longest, or the first against the second. It reports false when there are not two traces.
func Cause(result results.Result, number int) (Parting, bool) {
	for _, claim := range result.Claims {
		if claim.Ordering == number && traced(result, claim.Nearest) {
			return Between(result, number, claim.Nearest)
		}
	}
	return Between(result, number, nearest(result, number))
}

// Between says where and why two orderings part. It reports false unless both have traces.
func Between(result results.Result, number, other int) (Parting, bool) {
	if !traced(result, number) || !traced(result, other) {
		return Parting{}, false
	}
	line := sharedLines(result, number, other)
	parting := Parting{First: min(number, other), Second: max(number, other), Line: line}
	first, second := result.Orderings[parting.First-1], result.Orderings[parting.Second-1]
	if len(second.Assumes) > 0 && !slices.Equal(first.Assumes, second.Assumes) {
		parting.Sentence = fmt.Sprintf("The order is that of ordering %d if %s.", parting.Second, second.Assumes)
		return parting, true
	}
	known := map[callback]int{}
	a, b := identify(result, parting.First, known), identify(result, parting.Second, known)
	if a.truncated && a.printer(line) < 0 || b.truncated && b.printer(line) < 0 {
		return parting, true
	}
	if race, found := raceOf(result, parting); found {
		first, second := race.FirstStep-1, race.SecondStep-1
		parting.Steps = [2]int{race.FirstStep, race.SecondStep}
		parting.Sentence = raceSentence(racer{a, first, a.place(b.ids[second])}, racer{b, second, b.place(a.ids[first])})
	} else {
		parting.Sentence = lookalikeSentence(a, b, line)
	}
	return parting, true
}

// raceOf prefers the race that was found with the model at hand to what the two traces alone suggest.
func raceOf(result results.Result, parting Parting) (results.CallbackRace, bool) {
	for _, race := range result.Races {
		if race.First == parting.First && race.Second == parting.Second {
			return race, true
		}
	}
	return Decide(result, parting.First, parting.Second, nil)
}

// nearest returns the ordering to compare with, or 0.
func nearest(result results.Result, number int) (other int) {
	if !traced(result, number) {
		return 0
	}
	shared := 0
	lines := result.Orderings[number-1].Masked()
	for i, ordering := range result.Orderings {
		if i+1 > number && other != 0 {
			break
		}
		if i+1 == number || ordering.Trace == nil {
			continue
		}
		if n := display.SharedPrefix(lines, ordering.Masked()); other == 0 || n > shared {
			other, shared = i+1, n
		}
	}
	return other
}

// lookalikeSentence covers traces in which the same calls run in the same order.
func lookalikeSentence(a, b *schedule, line int) string {
	if shorter, longer := len(a.sequence()), len(b.sequence()); shorter != longer {
		if shorter > longer {
			a, b, shorter = b, a, longer
		}
		extra := b.steps[b.places[b.sequence()[shorter]]]
		return fmt.Sprintf("Ordering %d ends where ordering %d goes on to run %s.", a.number, b.number, name(extra))
	}
	at := a.printer(line)
	if at < 0 {
		return "The same callbacks run in the same order, but the program ends differently: it depends on the clock or on chance."
	}
	for _, id := range a.lineage(at) {
		if step := a.steps[a.places[id]]; a.hasTwin(a.places[id]) {
			switch sourceOf(step) {
			case inputOutput:
				return fmt.Sprintf("The %s calls%s are under way together, and can finish in any order.", step.API, onLine(step.Place))
			case timer:
				return fmt.Sprintf("The timers set%s fall due in a different order, depending on the time between the calls that set them.", onLine(step.Place))
			}
		}
	}
	return fmt.Sprintf("The same callbacks run in the same order, but %s prints something else: it depends on the clock, on chance or on what I/O has done by then.", name(a.steps[at]))
}

// hasTwin reports whether the call behind a step had another callback under way with it.
func (s *schedule) hasTwin(at int) bool {
	own := s.steps[at]
	for i, step := range s.steps {
		together := step.ScheduledBy <= at && own.ScheduledBy <= i
		if i != at && together && step.Kind == own.Kind && step.API == own.API && step.Place == own.Place {
			return true
		}
	}
	return false
}
