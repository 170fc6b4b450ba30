package reports

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// A timer is a delay with the side that it belongs to.
type timer struct {
	results.Delay
	label string
}

// timers lists the delays of all sides, those of one call site together.
func (p *program) timers() []timer {
	var timers []timer
	for _, side := range p.sides {
		label := p.shortLabel(side)
		for _, delay := range side.Delays {
			timers = append(timers, timer{delay, label})
		}
	}
	slices.SortStableFunc(timers, func(a, b timer) int {
		return cmp.Or(trueFirst(a.Kind != results.Printed, b.Kind != results.Printed), a.Compare(b.Place), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.AskedMS, b.AskedMS))
	})
	return timers
}

// shortLabel is the runtime's name alone, where that is enough.
func (p *program) shortLabel(own side) string {
	name, _, _ := strings.Cut(own.label, " ")
	for _, other := range p.sides {
		if other.label != own.label && strings.HasPrefix(other.label, name) {
			return own.label
		}
	}
	return name
}

// timerTables returns one table, or none for a program with no timer.
func (p *program) timerTables(limits detail) []display.Table {
	timers := keep(p.timers(), limits.timers, timer.weight)
	if len(timers) == 0 {
		return nil
	}
	table := display.Table{Rows: make([][]display.Text, len(timers))}
	for _, column := range timerColumns(timers, len(p.sides) > 1, limits.roomy) {
		table.Columns = append(table.Columns, column.Column)
		for i, timer := range timers {
			table.Rows[i] = append(table.Rows[i], column.cell(timer))
		}
	}
	return []display.Table{table}
}

// weight puts a disagreement first, then a timer that something held up.
func (t timer) weight() int {
	switch {
	case t.Disagrees() || t.Change.Status() == results.Failed:
		return 2
	case t.Kind != "":
		return -1
	case t.PredictedMS != nil && *t.PredictedMS > t.AskedMS+1:
		return 1
	default:
		return 0
	}
}

func (t timer) verdict() display.Text {
	if t.Measured == nil || t.Verdict == "" {
		return nil
	}
	verdict := display.Text{verdictWord(t.Verdict)}
	if t.Early > 0 {
		verdict = append(verdict, display.Bad.Say("("+display.Integer(t.Early)+" early)"))
	}
	return verdict
}

func timerPlace(delay results.Delay) string {
	place := "other file"
	if delay.Known() {
		place = display.Visible(delay.String())
	}
	if delay.Firings.From > 0 {
		place += ", " + delay.Firings.String()
	}
	switch delay.Kind {
	case "":
		return place
	case results.Printed:
		return "printed " + display.Visible(display.Clip(delay.Printed, 40))
	}
	return place + " " + delay.Noun()
}

func tenths(ms float64) string {
	text := strconv.FormatFloat(ms, 'f', 1, 64)
	if text == "-0.0" {
		return text[1:]
	}
	return text
}

func verdictWord(verdict results.Verdict) display.Piece {
	switch verdict {
	case results.Agrees:
		return display.Good.Say("agrees")
	case results.Differs:
		return display.Accent.Say("differs")
	case results.Disagrees:
		return display.Bad.Say("DISAGREES")
	default:
		return display.Doubt.Say(string(verdict))
	}
}
