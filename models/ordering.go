package models

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"evbench/internal/lines"
	"evbench/models/internal/execution"
	"evbench/results"
	"evbench/timeline"
)

// An Ordering is one thing that a program can print, with the cheapest schedule that prints it.
type Ordering struct {
	Lines []string
	// Variable holds, for each line that has any, the parts that are not part of the ordering.
	Variable map[int][][2]int
	Exit     int
	Stall    time.Duration
	// Assumes is what it needs of the runtime's own work, besides its stall.
	Assumes results.Assumptions
	// Endless says that Lines is only the start.
	Endless bool
	Stderr  string

	plan      execution.Plan
	surprises int
}

func (p *Predictor) orderingOf(s schedule) Ordering {
	if s.ReadClock {
		p.learnVariation(s)
	}
	ordering := Ordering{
		Lines: make([]string, len(s.Lines)), Exit: s.Exit, Stderr: s.Stderr, Endless: s.Ending != execution.Finished,
		Stall: s.Stall + max(s.plan.Distortion.Skew-p.loop.Realm().Scale.Forgiven, 0),
		plan:  s.plan, surprises: s.surprises,
	}
	for _, assumption := range s.Assumes {
		if !slices.Contains(ordering.Assumes, assumption) {
			ordering.Assumes = append(ordering.Assumes, assumption)
		}
	}
	for i, line := range s.Lines {
		ordering.Lines[i] = line.Text
		if ranges, _ := p.variation.of(line); len(ranges) > 0 {
			if ordering.Variable == nil {
				ordering.Variable = map[int][]lines.Range{}
			}
			ordering.Variable[i] = ranges
		}
	}
	return ordering
}

// Key is equal for two orderings that differ only in their variable parts.
func (o *Ordering) Key() string {
	var key strings.Builder
	fmt.Fprint(&key, o.Exit, o.Endless)
	for i, line := range o.Lines {
		key.WriteByte('\n')
		key.WriteString(lines.Mask(line, o.Variable[i]))
	}
	return key.String()
}

// Matches reports whether real output is this ordering. Output that was cut
// short matches only an endless ordering, as far as both go.
func (o *Ordering) Matches(real []string, exit int, cut bool) bool {
	if cut != o.Endless || !cut && (exit != o.Exit || len(real) != len(o.Lines)) {
		return false
	}
	for i := range min(len(real), len(o.Lines)) {
		if _, same := lines.Match(o.Lines[i], o.Variable[i], real[i]); !same {
			return false
		}
	}
	return true
}

func (o *Ordering) compare(other *Ordering) int {
	// Strict inequalities leave crumbs of a microsecond, which must not decide the order.
	const crumbs = 50 * time.Microsecond
	cost := func(o *Ordering) execution.Cost { return execution.CostOf(o.Stall.Truncate(crumbs), o.Assumes) }
	return cmp.Or(cost(o).Compare(cost(other)), o.surprises-other.surprises)
}

// Witness runs an ordering's schedule again, and returns its trace and the marks that a probe would make.
func (p *Predictor) Witness(ordering *Ordering) (*results.Trace, []timeline.Mark) {
	plan := ordering.plan
	plan.Detailed = true
	outcome := execution.Run(p.loop, plan)
	return outcome.Trace, outcome.Marks
}
