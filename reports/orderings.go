package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"evbench/reports/display"
	"evbench/results"
)

// A detail is how much of a program a format has room for.
type detail struct {
	sides, orderings, lines, timers, causes int
	// roomy says that there is width for every figure of a timer.
	roomy bool
}

// orderingTables sets out the orderings, in as many tables as the sides need.
func (p *program) orderingTables(limits detail) []display.Table {
	rows, outputs := p.shownRows(limits)
	if len(rows) == 0 {
		return nil
	}
	if len(p.sides) == 1 {
		return []display.Table{p.sides[0].orderingTable(rows, outputs)}
	}
	var listed []int
	for s, side := range p.sides {
		if len(side.Orderings) > 0 {
			listed = append(listed, s)
		}
	}
	var tables []display.Table
	for sides := range slices.Chunk(listed, limits.sides) {
		tables = append(tables, p.sideBySide(sides, rows, outputs))
	}
	return tables
}

const outputHeading = "Output, in order"

func (s side) orderingTable(rows []row, outputs []display.Text) display.Table {
	table := display.Table{Columns: []display.Column{{Heading: "#", Numeric: true}, {Heading: outputHeading, Main: true}, {Heading: "Model"}}}
	if s.Runtime != nil {
		table.Columns = append(table.Columns, display.Column{Heading: "Real runs"})
	}
	for i, row := range rows {
		cells := []display.Text{{display.Plain.Say(strconv.Itoa(row.numbers[0]))}, outputs[i], s.modelSays(row.ordering), withScript(s.trialsSay(row.ordering), row.ordering)}
		table.Rows = append(table.Rows, cells[:len(table.Columns)])
	}
	return table
}

func (p *program) sideBySide(sides []int, rows []row, outputs []display.Text) display.Table {
	table := display.Table{Columns: []display.Column{{}, {Heading: outputHeading, Main: true}}}
	for _, s := range sides {
		table.Columns = append(table.Columns, display.Column{Heading: p.sides[s].label})
	}
	for i, row := range rows {
		cells := []display.Text{{display.Faint.Say("=")}, outputs[i]}
		if row.differs {
			cells[0] = display.Text{display.Accent.Say("≠")}
		}
		for _, s := range sides {
			cells = append(cells, append(p.sides[s].cell(row.numbers[s]), p.figures(row, s)...))
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func (s side) cell(number int) display.Text {
	if number == 0 {
		return display.Text{display.Faint.Say(s.absence())}
	}
	ordering := s.Orderings[number-1]
	cell := s.modelSays(ordering)
	if len(s.Orderings) > 1 {
		cell = slices.Insert(cell, 0, display.Plain.Say(fmt.Sprintf("#%d", number)))
	}
	if seen := withScript(s.trialsSay(ordering), ordering); len(seen) > 0 {
		cell[len(cell)-1].Text += ";"
		cell = append(cell, seen...)
	}
	return cell
}

// absence words an ordering that only other sides have.
func (s side) absence() string {
	switch {
	case s.Runtime != nil && s.Complete:
		return "not predicted or seen"
	case s.Runtime != nil:
		return "not seen"
	case s.Complete:
		return "not predicted"
	default:
		return "not found"
	}
}

// shownRows keeps the rows that matter most, in their own order, with the output of each.
func (p *program) shownRows(limits detail) ([]row, []display.Text) {
	rows := keep(p.rows, limits.orderings, p.weigh)
	orderings := make([]results.Ordering, len(rows))
	for i, row := range rows {
		orderings[i] = p.shared(row)
	}
	return rows, display.Outputs(orderings, limits.lines)
}

// weigh puts counter-examples first, then disagreements, then the most frequent.
func (p *program) weigh(r row) int {
	weight := 0
	for s, number := range r.numbers {
		if number == 0 {
			continue
		}
		side := p.sides[s]
		switch ordering := side.Orderings[number-1]; {
		case slices.ContainsFunc(side.Claims, func(c results.Claim) bool { return c.Ordering == number }):
			return math.MaxInt
		case side.contradicts(ordering):
			weight = math.MaxInt - 1
		case ordering.Seen():
			weight = max(weight, 1+ordering.Observed)
		}
	}
	return weight
}

// keep returns the heaviest items, earlier ones among equals, in their own order.
func keep[T any](items []T, limit int, weigh func(T) int) []T {
	if len(items) <= limit {
		return items
	}
	places, weights := make([]int, len(items)), make([]int, len(items))
	for i, item := range items {
		places[i], weights[i] = i, weigh(item)
	}
	slices.SortStableFunc(places, func(a, b int) int { return weights[b] - weights[a] })
	kept := make([]T, limit)
	for i, place := range slices.Sorted(slices.Values(places[:limit])) {
		kept[i] = items[place]
	}
	return kept
}

func (s side) modelSays(ordering results.Ordering) display.Text {
	stall := display.MS(ordering.StallMS)
	switch {
	case ordering.Predicted && len(ordering.Assumes) > 0:
		return display.Text{display.Plain.Say("predicted,"), display.Plain.Say("needs " + display.Needs(ordering))}
	case ordering.Predicted && ordering.StallMS == 0:
		return display.Text{display.Plain.Say("predicted")}
	case ordering.Predicted:
		return display.Text{display.Plain.Say("predicted,"), display.Plain.Say("needs a " + stall + " stall")}
	case ordering.Explained:
		return display.Text{display.Doubt.Say("explained"), display.Doubt.Say("by a " + stall + " stall")}
	case s.contradicts(ordering) && s.Verdict == results.Differs:
		return display.Text{display.Accent.Say("not in the model")}
	case s.contradicts(ordering):
		return display.Text{display.Bad.Say("NOT PREDICTED")}
	default:
		return display.Text{display.Doubt.Say("not judged")}
	}
}

// trialsSay keeps the counts of default, stress and steered trials apart.
func (s side) trialsSay(ordering results.Ordering) display.Text {
	seen := ordering.Sightings
	if seen == nil {
		return nil
	}
	var text display.Text
	add := func(tone display.Tone, words string) {
		if len(text) > 0 {
			text[len(text)-1].Text += ";"
		}
		text = append(text, tone.Say(words))
	}
	switch high := percent(seen.Share.High, math.Ceil); {
	case seen.Observed > 0:
		add(display.Plain, fmt.Sprintf("seen %s (%s–%s%%)", fraction(seen.Observed, s.Trials), percent(seen.Share.Low, math.Floor), high))
	case s.Trials > 0 && ordering.Seen():
		add(display.Plain, "seen "+fraction(0, s.Trials)+" (under "+high+"%)")
	case s.Trials > 0:
		add(display.Faint, "never seen, under "+high+"%")
	}
	if s.StressTrials > 0 {
		add(display.Plain, "stress "+fraction(seen.Stressed, s.StressTrials))
	}
	if steered := display.Count(seen.Steered, "steered trial"); seen.Steered > 0 && seen.Confirmed {
		add(display.Good, "confirmed in "+steered)
	} else if seen.Steered > 0 {
		add(display.Doubt, "not confirmed in "+steered)
	}
	return text
}

// withScript adds the file that reproduces an ordering, if there is one.
func withScript(text display.Text, ordering results.Ordering) display.Text {
	if script := scriptOf(ordering); script != "" {
		return append(text, display.Faint.Quote(script))
	}
	return text
}

func scriptOf(ordering results.Ordering) string {
	if ordering.Sightings == nil {
		return ""
	}
	return ordering.Script
}

func fraction(part, whole int) string {
	return display.Integer(part) + "/" + display.Integer(whole)
}

// percent rounds a bound outwards, so that it stays a bound, with two digits
// of its distance from 0.
func percent(share float64, round func(float64) float64) string {
	scale := 1.0
	for share > 0 && share*100*scale < 10 && scale < 1e6 {
		scale *= 10
	}
	exact := math.Round(share*100*scale*1e6) / 1e6
	return strconv.FormatFloat(round(exact)/scale, 'f', -1, 64)
}
