package reports

import (
	"cmp"
	"math"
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
	slices.SortStableFunc(timers, func(a, b timer) int { return cmp.Or(a.Compare(b.Place), cmp.Compare(a.AskedMS, b.AskedMS)) })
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
	measured := slices.ContainsFunc(timers, func(t timer) bool { return t.Measured != nil })
	table := display.Table{Columns: []display.Column{
		{Heading: "Timer, ms"}, {Heading: "In"}, {Heading: "Asked", Numeric: true}, {Heading: "Predicted", Numeric: true},
		{Heading: "Min", Numeric: true}, {Heading: "Median (interval)"},
		{Heading: "p95", Numeric: true}, {Heading: "Max", Numeric: true}, {Heading: "n"}, {Heading: "Verdict"},
	}}
	if !measured {
		table.Columns = table.Columns[:4]
	}
	for _, timer := range timers {
		table.Rows = append(table.Rows, timer.cells()[:len(table.Columns)])
	}
	if len(p.sides) == 1 {
		table.Columns = slices.Delete(table.Columns, 1, 2)
		for i, cells := range table.Rows {
			table.Rows[i] = slices.Delete(cells, 1, 2)
		}
	}
	return []display.Table{table}
}

// weight puts a disagreement first, then a timer that something held up.
func (t timer) weight() int {
	switch {
	case t.Disagrees():
		return 2
	case t.PredictedMS != nil && *t.PredictedMS > t.AskedMS+1:
		return 1
	default:
		return 0
	}
}

func (t timer) cells() []display.Text {
	plain := func(text string) display.Text { return display.Text{display.Plain.Say(text)} }
	predicted := display.Text{display.Faint.Say("none")}
	if t.PredictedMS != nil {
		predicted = plain(display.Number(*t.PredictedMS))
	}
	cells := []display.Text{plain(timerPlace(t.Delay)), plain(t.label), plain(display.Number(t.AskedMS)), predicted}
	if t.Measured == nil {
		return append(cells, make([]display.Text, 6)...)
	}
	median := display.Text{display.Plain.Say(tenths(t.MedianMS)), display.Faint.Say("(" + tenths(t.Median.Low) + "–" + tenths(t.Median.High) + ")")}
	samples := plain(display.Integer(t.Samples))
	if t.OtherSamples > 0 {
		samples = append(samples, display.Faint.Say("+"+display.Integer(t.OtherSamples)))
	}
	return append(cells, plain(tenths(t.MinMS)), median, plain(tenths(t.P95MS)), plain(tenths(t.MaxMS)), samples, t.verdict())
}

func (t timer) verdict() display.Text {
	verdict := display.Text{verdictWord(t.Verdict)}
	if t.Early > 0 {
		verdict = append(verdict, display.Bad.Say("("+display.Integer(t.Early)+" early)"))
	}
	if showsExcess(t.Delay) {
		verdict = append(verdict, display.Faint.Say("(excess "+display.Number(t.Residual.Low)+" to "+display.Number(t.Residual.High)+")"))
	}
	return verdict
}

// showsExcess reports whether a verdict would puzzle without the figure behind it.
func showsExcess(delay results.Delay) bool {
	const plainlyClose = 3
	if delay.Measured == nil || delay.Residual == nil {
		return false
	}
	return delay.Verdict != results.Agrees || delay.PredictedMS != nil && math.Abs(delay.MedianMS-*delay.PredictedMS) > plainlyClose
}

func timerPlace(delay results.Delay) string {
	if !delay.Known() {
		return "other file"
	}
	return display.Visible(delay.Place.String())
}

func tenths(ms float64) string {
	return strconv.FormatFloat(ms, 'f', 1, 64)
}

func verdictWord(verdict results.Verdict) display.Piece {
	switch verdict {
	case results.Agrees:
		return display.Good.Say("agrees")
	case results.Disagrees:
		return display.Bad.Say("DISAGREES")
	default:
		return display.Doubt.Say(string(verdict))
	}
}
