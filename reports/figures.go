package reports

import (
	"slices"

	"evbench/reports/display"
	"evbench/results"
)

// Runtimes that print the same ordering share a row, but each has its own measurements.
// Where those differ, the row's output leaves a gap, and each side's cell fills it.

// figuresShown is how many a cell has room for.
const figuresShown = 8

// figuresOf gives the text of an ordering's variable parts, in order.
func figuresOf(ordering results.Ordering) (figures []string) {
	ordering.WithStderr().Rewrite(func(text string, span results.Span) string {
		if !span.Kind.Decides() {
			figures = append(figures, display.Figure(text, span))
		}
		return ""
	})
	return figures
}

// gaps says, for each variable part of a row, whether its sides differ in it.
func (p *program) gaps(r row) []bool {
	first := figuresOf(r.ordering)
	gaps := make([]bool, len(first))
	for s, number := range r.numbers {
		if number == 0 {
			continue
		}
		for i, figure := range figuresOf(p.sides[s].Orderings[number-1]) {
			gaps[i] = gaps[i] || figure != first[i]
		}
	}
	return gaps
}

// shared is a row's ordering with an ellipsis in each gap.
func (p *program) shared(r row) results.Ordering {
	gaps := p.gaps(r)
	if !slices.Contains(gaps, true) {
		return r.ordering
	}
	shared := r.ordering.WithStderr()
	var spans []results.Span
	line, growth := 0, 0
	shared.Lines = shared.Rewrite(func(text string, span results.Span) string {
		if span.Line != line {
			line, growth = span.Line, 0
		}
		if !span.Kind.Decides() {
			if gaps[0] {
				text, span.Median = "…", nil
			}
			gaps = gaps[1:]
		}
		from := span.From + growth
		growth += len(text) - (span.To - span.From)
		span.From, span.To = from, from+len(text)
		spans = append(spans, span)
		return text
	})
	shared.Variable = spans
	return shared
}

// figures is what one side has in a row's gaps.
func (p *program) figures(r row, s int) display.Text {
	if r.numbers[s] == 0 {
		return nil
	}
	var own []string
	gaps := p.gaps(r)
	for i, figure := range figuresOf(p.sides[s].Orderings[r.numbers[s]-1]) {
		if gaps[i] {
			own = append(own, display.VariableOpen+display.Clip(figure, 60)+display.VariableClose)
		}
	}
	var text display.Text
	for _, figure := range own[:min(len(own), figuresShown)] {
		text = append(text, display.Plain.Quote(figure))
	}
	if len(own) > figuresShown {
		text = append(text, display.Faint.Say("(and "+display.Integer(len(own)-figuresShown)+" more)"))
	}
	return text
}
