package reports

import (
	"bufio"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

func writeMarkdown(out *bufio.Writer, file results.File) error {
	programs := programsOf(file)
	page := markdown{out: out}
	page.block("# evbench report")
	page.block(badge(file.Status()).Text + " " + headline(file, programs).Markdown())
	page.list(warnings(file))
	if len(programs) > 1 {
		page.table(overview(programs))
	}
	limits := detail{sides: 5, orderings: 24, lines: 40, timers: 24, causes: 3}
	for _, p := range programs {
		page.block("## " + badge(p.status).Text + " " + display.Text{display.Plain.Quote(p.name)}.Markdown())
		page.block("Result: " + dotted(p.outcomes()...).Markdown())
		for _, table := range append(p.orderingTables(limits), p.timerTables(limits)...) {
			page.table(table)
		}
		page.list(p.remarks(limits))
	}
	page.section("How to read this", legend(programs))
	page.section("Machine and runtimes", environment(file))
	page.section("Method", method(file))
	return page.err
}

func overview(programs []*program) display.Table {
	table := display.Table{Columns: []display.Column{{Heading: "Program"}, {Heading: "Orderings", Numeric: true}, {Heading: "Result"}}}
	for _, p := range programs {
		table.Rows = append(table.Rows, []display.Text{
			{badge(p.status), display.Plain.Quote(p.name)},
			{display.Plain.Say(display.Integer(len(p.rows)))},
			dotted(p.outcomes()...),
		})
	}
	return table
}

// A markdown is a page being written, with the first error that it met.
type markdown struct {
	out     *bufio.Writer
	started bool
	err     error
}

func (m *markdown) block(text string) {
	if m.started {
		text = "\n" + text
	}
	m.started = true
	if m.err == nil {
		_, m.err = m.out.WriteString(strings.TrimSuffix(text, "\n") + "\n")
	}
}

func (m *markdown) table(table display.Table) {
	text, err := table.Markdown()
	if m.err == nil {
		m.err = err
	}
	m.block(text)
}

func (m *markdown) list(remarks []remark) {
	var items strings.Builder
	for _, remark := range remarks {
		remark.label.Tone = display.Strong
		items.WriteString("- " + remark.line().Markdown() + "\n")
	}
	if len(remarks) > 0 {
		m.block(items.String())
	}
}

func (m *markdown) section(title string, remarks []remark) {
	if len(remarks) > 0 {
		m.block("## " + title)
		m.list(remarks)
	}
}
