package explain

import (
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// A pair is two callbacks, of which the first wins in one ordering and the second in another.
type pair struct{ first, second int }

// Experiments ask the model what two traces cannot show. Orderings are given by their numbers.
type Experiments interface {
	// Affects reports whether an ordering's output, up to and with the line at an index, changes if a step is not run.
	Affects(number int, step results.Step, line int) bool
	// Alternatives gives further schedules that print an ordering.
	Alternatives(number int) []*results.Trace
}

// Decide finds the race behind the difference between two orderings that have traces. Many pairs of callbacks
// may run the other way round in the two. Experiments, if there are any, tell which of them matters.
func Decide(result results.Result, first, second int, experiments Experiments) (results.CallbackRace, bool) {
	known := map[callback]int{}
	a, b := identify(result, first, known), identify(result, second, known)
	line := sharedLines(result, first, second)
	swapped := swappedPairs(a, b, line)
	if len(swapped) == 0 {
		return results.CallbackRace{}, false
	}
	if experiments != nil && len(swapped) > 1 {
		swapped = affecting(swapped, a, b, line, experiments)
	}
	best := swapped[0]
	if experiments != nil && len(swapped) > 1 {
		best = mostTelling(swapped, a, b, known, experiments)
	}
	return results.CallbackRace{First: first, Second: second, FirstStep: a.places[best.first] + 1, SecondStep: b.places[best.second] + 1}, true
}

// affecting drops the pairs with a callback that the output does not need, unless that is all of them.
func affecting(pairs []pair, a, b *schedule, line int, experiments Experiments) []pair {
	affects := func(id int) bool {
		return slices.ContainsFunc([]*schedule{a, b}, func(s *schedule) bool {
			at, ran := s.places[id]
			return ran && experiments.Affects(s.number, s.steps[at], line)
		})
	}
	if kept := slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return !affects(p.first) || !affects(p.second) }); len(kept) > 0 {
		return kept
	}
	return pairs
}

// mostTelling picks the pair whose order best tells which of the two orderings a schedule prints.
func mostTelling(pairs []pair, a, b *schedule, known map[callback]int, experiments Experiments) pair {
	votes := make([]int, len(pairs))
	for _, side := range []*schedule{a, b} {
		for _, trace := range experiments.Alternatives(side.number) {
			other := side.withTrace(trace, known)
			for i, p := range pairs {
				if other.place(p.first) < other.place(p.second) == (side == a) {
					votes[i]++
				}
			}
		}
	}
	return pairs[slices.Index(votes, slices.Max(votes))]
}

func sharedLines(result results.Result, first, second int) int {
	return display.SharedPrefix(result.Orderings[first-1].Masked(), result.Orderings[second-1].Masked())
}

// mostRacers bounds the tasks of each trace that are paired up.
const mostRacers = 60

// swappedPairs lists the tasks that were waiting together, and ran in one order in a and the other in b.
// Those that led to the first line that differs come first, the nearest to it before the others.
func swappedPairs(a, b *schedule, line int) []pair {
	type ranked struct {
		pair
		rank int
	}
	var found []ranked
	inA, inB := a.racers(b, line), b.racers(a, line)
	for i, first := range inA {
		for j, second := range inB {
			if a.place(first) < a.place(second) && b.place(second) < b.place(first) && a.waits(second, first) && b.waits(first, second) {
				found = append(found, ranked{pair{first, second}, i + j})
			}
		}
	}
	slices.SortStableFunc(found, func(x, y ranked) int { return x.rank - y.rank })
	pairs := make([]pair, len(found))
	for i, r := range found {
		pairs[i] = r.pair
	}
	if len(pairs) > 0 {
		return pairs
	}
	ranInA, ranInB := a.sequence(), b.sequence()
	if at := display.SharedPrefix(ranInA, ranInB); at < min(len(ranInA), len(ranInB)) {
		return []pair{{ranInA[at], ranInB[at]}}
	}
	return nil
}

// racers lists the tasks that led to a line of the output, and then the others since the schedule parted from a rival.
func (s *schedule) racers(rival *schedule, line int) []int {
	tasks := s.lineage(s.printer(line))
	tasks = tasks[:min(len(tasks), mostRacers)]
	ran := s.sequence()
	for _, id := range ran[display.SharedPrefix(ran, rival.sequence()):] {
		if s.steps[s.places[id]].Kind == results.Task && !slices.Contains(tasks, id) && len(tasks) < 2*mostRacers {
			tasks = append(tasks, id)
		}
	}
	return tasks
}
