package reports

import (
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/reports/explain"
	"evbench/results"
)

// These types are what the scripts in page/ read. Go words everything; they only lay it out.

type summaryPage struct {
	Badge       display.Piece  `json:"badge"`
	Headline    display.Text   `json:"headline"`
	Warnings    []display.Text `json:"warnings,omitempty"`
	Programs    []programEntry `json:"programs,omitempty"`
	Legend      []display.Text `json:"legend,omitempty"`
	Environment []display.Text `json:"environment,omitempty"`
	Method      []display.Text `json:"method,omitempty"`
}

type programEntry struct {
	Name     string         `json:"name"`
	Badge    display.Piece  `json:"badge"`
	Size     string         `json:"size"`
	Outcomes []display.Text `json:"outcomes"`
	Problems []display.Text `json:"problems,omitempty"`
}

type programPage struct {
	Source []string `json:"source,omitempty"`
	// Sources holds the lines of the other files that walks point into.
	Sources map[string][]string `json:"sources,omitempty"`
	Remarks []display.Text      `json:"remarks,omitempty"`
	Rows    []orderingRow       `json:"rows,omitempty"`
	Timers  []timerChart        `json:"timers,omitempty"`
	Walks   []walk              `json:"walks,omitempty"`
}

type orderingRow struct {
	Output  display.Text  `json:"output"`
	Differs bool          `json:"differs,omitempty"`
	Bars    []orderingBar `json:"bars"`
}

type orderingBar struct {
	Label  string       `json:"label"`
	Number int          `json:"number,omitempty"`
	Model  display.Text `json:"model"`
	Trials display.Text `json:"trials,omitempty"`
	// Share and Interval are set when there were default trials.
	Share    float64           `json:"share"`
	Interval *results.Interval `json:"interval,omitempty"`
	// Walk is the place in programPage.Walks, counted from 1, or 0.
	Walk int `json:"walk,omitempty"`
}

type timerChart struct {
	results.Delay
	Label   string       `json:"label"`
	Place   string       `json:"place"`
	Asked   display.Text `json:"asked"`
	Outcome display.Text `json:"outcome,omitempty"`
	// Figures are rows of the facts that the table of timers has.
	Figures [][]figure `json:"figures,omitempty"`
}

type figure struct {
	Name  string       `json:"name"`
	Value display.Text `json:"value"`
}

func (t timer) chart() timerChart {
	chart := timerChart{Delay: t.Delay, Label: display.Visible(t.label), Place: timerPlace(t.Delay), Asked: t.asked(), Outcome: t.verdict()}
	if t.Measured == nil {
		return chart
	}
	// The chart itself marks the predicted delay.
	delay := slices.DeleteFunc(delayColumnsOf([]timer{t}, true), func(column timerColumn) bool { return column.Heading == "Predicted" })
	for _, columns := range [][]timerColumn{delay, append(spreadColumns(true), changeColumn())} {
		var row []figure
		for _, column := range columns {
			if value := column.cell(t); len(value) > 0 {
				row = append(row, figure{strings.ToLower(column.Heading), value})
			}
		}
		chart.Figures = append(chart.Figures, row)
	}
	return chart
}

// A walk is a trace to step through.
type walk struct {
	Label  string          `json:"label"`
	Number int             `json:"number"`
	Scenes []explain.Scene `json:"scenes"`
	// Unfolded also has the steps inside packages, if there are any.
	Unfolded  []explain.Scene `json:"unfolded,omitempty"`
	Truncated bool            `json:"truncated,omitempty"`
}

func summaryPageOf(file results.File, programs []*program) summaryPage {
	page := summaryPage{
		Badge: badge(file.Status()), Headline: headline(file, programs), Warnings: lines(warnings(file)),
		Legend: lines(legend(programs)), Environment: lines(environment(file)), Method: lines(method(file)),
	}
	for _, p := range programs {
		page.Programs = append(page.Programs, programEntry{
			Name: display.Visible(p.name), Badge: badge(p.status), Size: display.Count(len(p.rows), "ordering"),
			Outcomes: p.outcomes(), Problems: lines(p.gather(side.problems)),
		})
	}
	return page
}

func lines(remarks []remark) []display.Text {
	texts := make([]display.Text, len(remarks))
	for i, remark := range remarks {
		texts[i] = remark.line()
	}
	return texts
}

func (p *program) page() programPage {
	limits := detail{orderings: 50, lines: 60, timers: 48, causes: 2}
	page := programPage{Source: sourceLines(p.source), Remarks: lines(p.remarks(limits))}
	page.Sources = map[string][]string{}
	for _, side := range p.sides {
		for file, source := range side.Sources {
			page.Sources[file] = sourceLines(strings.ReplaceAll(source, "\r\n", "\n"))
		}
	}
	rows, outputs := p.shownRows(limits)
	for i, row := range rows {
		shown := orderingRow{Output: outputs[i], Differs: row.differs}
		for s, side := range p.sides {
			if len(side.Orderings) > 0 {
				bar := page.addBar(side, row.numbers[s])
				bar.Trials = append(bar.Trials, p.figures(row, s)...)
				shown.Bars = append(shown.Bars, bar)
			}
		}
		page.Rows = append(page.Rows, shown)
	}
	for _, timer := range keep(p.timers(), limits.timers, timer.weight) {
		page.Timers = append(page.Timers, timer.chart())
	}
	return page
}

// addBar describes one ordering of a side, and keeps its trace as a walk.
func (page *programPage) addBar(s side, number int) orderingBar {
	bar := orderingBar{Label: display.Visible(s.label), Number: number}
	if number == 0 {
		bar.Model = display.Text{display.Faint.Say(s.absence())}
		return bar
	}
	ordering := s.Orderings[number-1]
	bar.Model, bar.Trials = s.modelSays(ordering), s.trialsSay(ordering)
	if ordering.Sightings != nil && s.Trials > 0 {
		bar.Share, bar.Interval = float64(ordering.Observed)/float64(s.Trials), &ordering.Share
	}
	if trace := ordering.Trace; trace != nil && len(trace.Steps) > 0 {
		added := walk{Label: bar.Label, Number: number, Scenes: explain.Scenes(trace, explain.Folded), Truncated: trace.Truncated}
		if explain.Unfolds(trace) {
			added.Unfolded = explain.Scenes(trace, explain.Unfolded)
		}
		page.Walks = append(page.Walks, added)
		bar.Walk = len(page.Walks)
	}
	return bar
}

func sourceLines(source string) []string {
	const longestLine = 2000
	lines := slices.Collect(strings.Lines(source))
	for i, line := range lines {
		line = display.Clip(strings.TrimSuffix(line, "\n"), longestLine)
		lines[i] = display.Visible(strings.ReplaceAll(line, "\t", "    "))
	}
	return lines
}
