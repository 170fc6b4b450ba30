package reports

import (
	"bufio"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// mostProblems bounds the closing list, so that the headline stays on the screen with it.
const mostProblems = 20

// roomyColumns is the width at which a table of timers fits with all its figures.
const roomyColumns = 140

func writeTerminal(out *bufio.Writer, file results.File, style Style) error {
	programs := programsOf(file)
	limits := detail{sides: max(2, (style.Columns()-30)/24), orderings: 12, lines: 24, timers: 8, causes: 1, roomy: style.Columns() >= roomyColumns}
	if len(programs) == 1 {
		limits.orderings, limits.lines, limits.timers, limits.causes = 24, 60, 24, 3
	}
	for _, p := range programs {
		text, err := p.terminal(style, limits)
		if err != nil {
			return err
		}
		_, _ = out.WriteString(text + "\n")
	}
	_, err := out.WriteString(closing(file, programs, style))
	return err
}

func (p *program) terminal(style Style, limits detail) (string, error) {
	var text strings.Builder
	heading := dotted(display.Text{display.Strong.Quote(p.name)}, dotted(p.outcomes()...))
	text.WriteString(style.Paragraph(markLead(p.status), heading))
	for i, table := range append(p.orderingTables(limits), p.timerTables(limits)...) {
		laidOut, err := style.Table(table)
		if err != nil {
			return "", err
		}
		if i > 0 {
			text.WriteString("\n")
		}
		text.WriteString(laidOut)
	}
	for _, remark := range p.remarks(limits) {
		text.WriteString(style.Paragraph(display.Faint.Say("  • "), remark.line()))
	}
	return text.String(), nil
}

func markLead(status results.Status) display.Piece {
	return statusTone(status).Say(badge(status).Text + " ")
}

// closing repeats the failures last, where a terminal leaves the reader.
func closing(file results.File, programs []*program, style Style) string {
	var text strings.Builder
	terms := legend(programs)
	lead := "Key  "
	for _, term := range terms {
		text.WriteString(style.Paragraph(display.Faint.Say(lead), display.Text{term.label, display.Faint.Say(term.text.String())}))
		lead = strings.Repeat(" ", len(lead))
	}
	if len(terms) > 0 {
		text.WriteString("\n")
	}
	for i, p := range programs {
		if p.status == results.Passed || len(programs) == 1 {
			break
		}
		if i == mostProblems {
			text.WriteString("  and more, shown above\n")
			break
		}
		for _, problem := range p.gather(side.problems) {
			text.WriteString(style.Paragraph(markLead(p.status), dotted(display.Text{display.Strong.Quote(p.name)}, problem.line())))
		}
	}
	for _, warning := range warnings(file) {
		text.WriteString(style.Paragraph(display.Doubt.Say("! "), warning.line()))
	}
	text.WriteString(style.Paragraph(markLead(file.Status()), headline(file, programs)))
	return text.String()
}
