package reports

import (
	"path"
	"slices"
	"strings"

	"evbench/reports/display"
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
	Name string `json:"name"`
	// Key is its name in a link, and Runs has the id of each side.
	Key      string         `json:"key"`
	Runs     []string       `json:"runs"`
	Link     string         `json:"link"`
	Badge    display.Piece  `json:"badge"`
	Size     string         `json:"size"`
	Outcomes []display.Text `json:"outcomes"`
	Problems []pageRemark   `json:"problems,omitempty"`
}

// A pageRemark has the link of the side whose orderings it speaks of.
type pageRemark struct {
	Text display.Text `json:"text"`
	Link string       `json:"link,omitempty"`
}

type programPage struct {
	// Stem starts the name of a saved picture.
	Stem   string   `json:"stem"`
	Source []string `json:"source,omitempty"`
	// Sources holds the lines of the other files that walks point into.
	Sources       map[string][]string `json:"sources,omitempty"`
	Sides         []pageSide          `json:"sides"`
	Problems      []pageRemark        `json:"problems,omitempty"`
	Notes         []pageRemark        `json:"notes,omitempty"`
	Rows          []orderingRow       `json:"rows,omitempty"`
	Timers        []timerChart        `json:"timers,omitempty"`
	OrderingTerms []display.Text      `json:"orderingTerms,omitempty"`
	StepTerms     []display.Text      `json:"stepTerms,omitempty"`
	TimerTerms    []display.Text      `json:"timerTerms,omitempty"`
}

type pageSide struct {
	Label string `json:"label"`
	Link  string `json:"link"`
	// Runtime and Run are as in the link.
	Runtime string `json:"runtime"`
	Run     string `json:"run"`
}

type timerChart struct {
	results.Delay
	Label   string       `json:"label"`
	Place   string       `json:"place"`
	Asked   display.Text `json:"asked,omitempty"`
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

func summaryPageOf(file results.File, programs []*program) summaryPage {
	page := summaryPage{
		Badge: badge(file.Status()), Headline: headline(file, programs), Warnings: lines(warnings(file)),
		Legend: lines(legend(programs)), Environment: lines(environment(file)), Method: lines(method(file)),
	}
	namesakes := map[string]int{}
	for _, p := range programs {
		namesakes[p.linkName()]++
	}
	for _, p := range programs {
		entry := programEntry{
			Name: display.Visible(p.name), Key: p.linkName(), Link: p.landing(namesakes[p.linkName()] > 1),
			Badge: badge(p.status), Size: display.Count(len(p.rows), "ordering"), Outcomes: p.outcomes(), Problems: p.pageRemarks(side.problems),
		}
		for _, s := range p.sides {
			entry.Runs = append(entry.Runs, s.id)
		}
		page.Programs = append(page.Programs, entry)
	}
	return page
}

func (p *program) pageRemarks(of func(side) []remark) []pageRemark {
	remarks, sides := p.gatherWithSides(of)
	shown := make([]pageRemark, len(remarks))
	for i, remark := range remarks {
		shown[i] = pageRemark{remark.line(), p.link(sides[i])}
	}
	return shown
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
	name := path.Base(p.linkName())
	page := programPage{
		Stem: display.Visible(strings.TrimSuffix(name, path.Ext(name))), Source: sourceLines(p.source), Sources: map[string][]string{},
		Problems: p.pageRemarks(side.problems), Rows: p.pageRows(limits),
		Notes: slices.Concat(
			p.pageRemarks(func(s side) []remark { return s.causes(limits) }),
			p.pageRemarks(func(s side) []remark { return s.caveats(p, limits) }),
		),
		OrderingTerms: lines(p.orderingTerms()), StepTerms: lines(p.stepTerms()), TimerTerms: lines(p.timerTerms()),
	}
	for _, omitted := range p.omitted(limits) {
		page.Notes = append(page.Notes, pageRemark{Text: omitted.line()})
	}
	for _, s := range p.sides {
		page.Sides = append(page.Sides, pageSide{display.Visible(s.label), p.link(s), runtimeLabel(s.Result), s.id})
		for file, source := range s.Sources {
			page.Sources[file] = sourceLines(strings.ReplaceAll(source, "\r\n", "\n"))
		}
	}
	for _, timer := range keep(p.timers(), limits.timers, timer.weight) {
		page.Timers = append(page.Timers, timer.chart())
	}
	return page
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
