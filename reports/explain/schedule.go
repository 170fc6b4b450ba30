package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"evbench/results"
	"evbench/runtimes"
	"evbench/timeline"
)

// A callback names the same piece of work in two traces of one program: by what
// scheduled it, where, and how many such came before it.
type callback struct {
	parent  int
	kind    results.StepKind
	api     string
	place   timeline.Place
	askedMS float64
	repeat  int
}

// A schedule is an ordering's trace with its callbacks identified.
type schedule struct {
	number             int
	stallMS            float64
	steps              []results.Step
	truncated, browser bool
	// ids holds each step's callback, or 0 where no code runs; places is its inverse.
	ids    []int
	places map[int]int
}

// identify reads an ordering's trace. Schedules that share known share ids.
func identify(result results.Result, number int, known map[callback]int) *schedule {
	ordering := result.Orderings[number-1]
	base := schedule{number: number, stallMS: ordering.StallMS, browser: result.Model == string(runtimes.Chrome)}
	return base.withTrace(ordering.Trace, known)
}

// withTrace gives another schedule of the same ordering.
func (s *schedule) withTrace(trace *results.Trace, known map[callback]int) *schedule {
	// Steps with gaps between them cannot show which callback came first.
	steps := trace.Steps[:cmp.Or(trace.AbridgedAfter, len(trace.Steps))]
	s = &schedule{s.number, s.stallMS, steps, trace.Truncated || trace.AbridgedAfter > 0, s.browser, make([]int, len(steps)), map[int]int{}}
	repeats := map[callback]int{}
	for i, step := range steps {
		if !runsCode(step) {
			continue
		}
		key := callback{kind: step.Kind, api: step.API, place: step.Place}
		if step.ScheduledBy > 0 {
			key.parent = s.ids[step.ScheduledBy-1]
		}
		if step.Timer != nil {
			key.askedMS = step.Timer.AskedMS
		}
		repeats[key]++
		key.repeat = repeats[key]
		if known[key] == 0 {
			known[key] = len(known) + 1
		}
		s.ids[i], s.places[known[key]] = known[key], i
	}
	return s
}

// place is the index of a callback's step. One that never ran comes after all.
func (s *schedule) place(id int) int {
	if at, ran := s.places[id]; ran {
		return at
	}
	return math.MaxInt
}

// printer is the index of the step that prints a line of the output, or -1.
func (s *schedule) printer(line int) int {
	for i, step := range s.steps {
		for _, print := range step.Prints {
			line -= 1 + strings.Count(print.Text, "\n")
			if line < 0 {
				return i
			}
		}
	}
	return -1
}

// longestLineage bounds the tasks that are followed back.
const longestLineage = 200

// lineage lists the tasks that led to a step, from the nearest back.
func (s *schedule) lineage(at int) []int {
	var tasks []int
	for at >= 0 && len(tasks) < longestLineage {
		at = s.task(at)
		if s.ids[at] != 0 {
			tasks = append(tasks, s.ids[at])
		}
		at = min(s.steps[at].ScheduledBy, at) - 1
	}
	return tasks
}

// task is the step after which a tick or a microtask ran, or else the step itself.
func (s *schedule) task(at int) int {
	for at > 0 && (s.steps[at].Kind == results.Tick || s.steps[at].Kind == results.Microtask) && runsCode(s.steps[at-1]) {
		at--
	}
	return at
}

// waits reports whether a callback had been scheduled by the time its rival ran.
func (s *schedule) waits(id, rival int) bool {
	at, ran := s.places[id]
	return !ran || s.steps[at].ScheduledBy-1 < s.place(rival)
}

func (s *schedule) sequence() []int {
	return slices.DeleteFunc(slices.Clone(s.ids), func(id int) bool { return id == 0 })
}
