package models

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"evbench/lines"
	"evbench/models/internal/execution"
	"evbench/models/internal/readings"
	"evbench/models/internal/search"
	"evbench/results"
	"evbench/timeline"
)

// An Ordering is one thing that a program can print, with the cheapest schedule that prints it.
type Ordering struct {
	Lines []string
	// PrintedAt gives the line of the call behind each, for a block of an article whose comments need it.
	PrintedAt []int
	// Variable holds, for each line that has any, the parts that are not part of the ordering.
	Variable map[int][]lines.Part
	// Inexact says that the last digits of its numbers may be another engine's.
	Inexact bool
	// ErrorOutput is what the program itself writes to stderr, if that is counted.
	ErrorOutput lines.Output
	Exit        int
	Stall       time.Duration
	// Assumes is what it needs of the runtime's own work, besides its stall.
	Assumes results.Assumptions
	// Endless says that Lines is only the start.
	Endless bool
	Stderr  string

	plan      execution.Plan
	surprises int
}

func (p *Predictor) orderingOf(s schedule) Ordering {
	if s.ReadClock || s.ReadStack {
		p.learnVariation(s)
	}
	if s.ReworkedLocalized && mayBeForeignLocale() {
		p.doubt = "the program works on text written in your locale, and the model knows only American English; give it a locale such as 'en-US'"
	}
	if s.ReworkedMessage {
		p.doubt = "the program works on an error's message, which only a real runtime can word"
	}
	inexact := p.loop.Realm().Inexact
	output := p.variation.output(s.Lines, inexact)
	ordering := Ordering{
		Lines: output.Lines, Variable: output.Variable, Inexact: inexact, ErrorOutput: p.variation.output(s.ErrorLines, inexact),
		Exit: s.Exit, Stderr: s.Stderr, Endless: s.Ending != execution.Finished,
		Stall: s.Stall + max(s.plan.Distortion.Skew-p.loop.Realm().Scale.Forgiven, 0),
		plan:  s.plan, surprises: s.Surprises,
	}
	if s.plan.Distortion.Pace == readings.Typical {
		ordering.surprises-- // it is searched only where the time that code takes changes the output
	}
	if p.loop.Realm().Program.Output != nil {
		for _, line := range s.Lines {
			ordering.PrintedAt = append(ordering.PrintedAt, line.PrintedAt)
		}
	}
	for _, assumption := range s.Assumes {
		if !slices.Contains(ordering.Assumes, assumption) {
			ordering.Assumes = append(ordering.Assumes, assumption)
		}
	}
	return ordering
}

// Lateness is the part of Stall by which the program must find its clocks late.
func (o *Ordering) Lateness() time.Duration { return min(max(o.plan.Distortion.Skew, 0), o.Stall) }

// Output is the ordering's stdout.
func (o *Ordering) Output() lines.Output {
	return lines.Output{Lines: o.Lines, Variable: o.Variable, Inexact: o.Inexact}
}

// Key is equal for two orderings that differ only in their variable parts.
func (o *Ordering) Key() string {
	return fmt.Sprint(o.Exit, o.Endless, len(o.Lines)) + o.Output().Key() + o.ErrorOutput.Key()
}

// Matches reports whether real output is this ordering. Output that was cut
// short matches only an endless ordering, as far as both go.
func (o *Ordering) Matches(real []string, exit int, cut bool) bool {
	if cut != o.Endless || !cut && (exit != o.Exit || len(real) != len(o.Lines)) {
		return false
	}
	return o.Output().Starts(real)
}

func (o *Ordering) compare(other *Ordering) int {
	// Strict inequalities leave odd microseconds, which must not decide the order.
	const precision = 50 * time.Microsecond
	cost := func(o *Ordering) search.Cost { return search.CostOf(o.Stall.Truncate(precision), o.Assumes) }
	return cmp.Or(cost(o).Compare(cost(other)), o.surprises-other.surprises)
}

// Witness runs an ordering's schedule again, and returns its trace and the marks that a probe would make.
func (p *Predictor) Witness(ordering *Ordering) (*results.Trace, []timeline.Mark) {
	plan := ordering.plan
	plan.Detailed = true
	outcome := execution.Run(p.loop, plan)
	return outcome.Trace, outcome.Marks
}
