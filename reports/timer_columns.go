package reports

import (
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// A timerColumn is one fact about timers. Its cell is empty for a timer that lacks it.
type timerColumn struct {
	display.Column
	cell func(timer) display.Text
}

// timerColumns picks the facts to show of some timers. Where real delays are known by their parts,
// the headings read as a sum, and its last term is what the verdict beside it judges.
func timerColumns(timers []timer, severalSides, roomy bool) []timerColumn {
	heading := "Timer, ms"
	if slices.ContainsFunc(timers, func(t timer) bool { return t.Kind != "" }) {
		heading = "Wait, ms"
	}
	columns := []timerColumn{textColumn(heading, func(t timer) display.Text {
		return display.Text{{Text: timerPlace(t.Delay), Literal: t.Kind == results.Printed}}
	})}
	if severalSides {
		columns = append(columns, textColumn("In", func(t timer) display.Text { return plainText(t.label) }))
	}
	columns = slices.Concat(columns, delayColumnsOf(timers, roomy), []timerColumn{textColumn("Verdict", timer.verdict), changeColumn()}, spreadColumns(roomy))
	return slices.DeleteFunc(columns, func(column timerColumn) bool {
		return !slices.ContainsFunc(timers, func(t timer) bool { return len(column.cell(t)) > 0 })
	})
}

func changeColumn() timerColumn {
	return textColumn("Change", func(t timer) display.Text { return changeText(t.Change) })
}

func delayColumnsOf(timers []timer, roomy bool) []timerColumn {
	predicted, median := numberColumn("Predicted", timer.predicted), textColumn("Median (interval)", timer.median)
	if !slices.ContainsFunc(timers, timer.hasParts) {
		return []timerColumn{numberColumn("Asked", timer.asked), predicted, median, textColumn("Beyond the loop and code ahead", timer.left)}
	}
	columns := []timerColumn{predicted, median}
	if !roomy {
		columns = []timerColumn{measuredColumn("Median", func(m *results.Measured) float64 { return m.MedianMS })}
	}
	return append(columns, partColumns()...)
}

func partColumns() []timerColumn {
	part := func(heading string, ms func(*results.Parts) float64) timerColumn {
		return numberColumn(heading, func(t timer) display.Text {
			if !t.hasParts() {
				return nil
			}
			return plainText(tenths(ms(t.Parts)))
		})
	}
	return []timerColumn{
		numberColumn("= Asked", timer.asked),
		part("+ Loop", func(p *results.Parts) float64 { return p.LoopMS }),
		part("+ Code ahead", func(p *results.Parts) float64 { return p.CodeAheadMS }),
		textColumn("+ Left (interval)", timer.left),
	}
}

func spreadColumns(roomy bool) []timerColumn {
	columns := []timerColumn{
		measuredColumn("Min", func(m *results.Measured) float64 { return m.MinMS }),
		measuredColumn("p95", func(m *results.Measured) float64 { return m.P95MS }),
		measuredColumn("Max", func(m *results.Measured) float64 { return m.MaxMS }),
		textColumn("n", timer.samples),
	}
	if !roomy {
		return slices.Delete(columns, 1, 2)
	}
	return columns
}

func textColumn(heading string, cell func(timer) display.Text) timerColumn {
	return timerColumn{display.Column{Heading: heading}, cell}
}

func numberColumn(heading string, cell func(timer) display.Text) timerColumn {
	return timerColumn{display.Column{Heading: heading, Numeric: true}, cell}
}

func measuredColumn(heading string, ms func(*results.Measured) float64) timerColumn {
	return numberColumn(heading, func(t timer) display.Text {
		if t.Measured == nil {
			return nil
		}
		return plainText(tenths(ms(t.Measured)))
	})
}

func plainText(text string) display.Text { return display.Text{display.Plain.Say(text)} }

func (t timer) hasParts() bool { return t.Measured != nil && t.Parts != nil }

func (t timer) asked() display.Text {
	if t.Kind != "" {
		return nil
	}
	return plainText(display.Number(t.AskedMS))
}

func (t timer) predicted() display.Text {
	if t.PredictedMS == nil {
		return display.Text{display.Faint.Say("none")}
	}
	return plainText(display.Number(*t.PredictedMS))
}

func (t timer) median() display.Text {
	if t.Measured == nil {
		return nil
	}
	return append(plainText(tenths(t.MedianMS)), display.Faint.Say("("+intervalText(t.Median)+")"))
}

// left is the figure that is judged. Results stored without parts have only its interval.
func (t timer) left() display.Text {
	switch {
	case t.Measured == nil || t.Residual == nil:
		return nil
	case t.Parts == nil:
		return plainText(intervalText(*t.Residual))
	}
	return append(plainText(tenths(t.Parts.LeftMS)), display.Faint.Say("("+intervalText(*t.Residual)+")"))
}

func (t timer) samples() display.Text {
	if t.Measured == nil {
		return nil
	}
	samples := plainText(display.Integer(t.Samples))
	if t.OtherSamples > 0 {
		samples = append(samples, display.Faint.Say("+"+display.Integer(t.OtherSamples)))
	}
	return samples
}

// intervalText keeps a dash away from a minus sign.
func intervalText(interval results.Interval) string {
	low, high := tenths(interval.Low), tenths(interval.High)
	if low[0] == '-' {
		return low + " to " + high
	}
	return low + "–" + high
}
