package reports

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

const (
	// markdownBytes leaves a little of the 1 MiB above which GitHub drops a whole job summary:
	// https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands#step-isolation-and-limits
	markdownBytes = 1_000_000
	// The overview and each list have a share of it, so that the programs' own sections get the rest.
	overviewBytes, listBytes = markdownBytes / 4, markdownBytes / 20
)

func writeMarkdown(out *bufio.Writer, file results.File) error {
	programs := programsOf(file)
	var page, end markdown
	page.block("# evbench report")
	page.block(badge(file.Status()).Text + " " + headline(file, programs).Markdown())
	page.list(warnings(file))
	if len(programs) > 1 {
		page.overview(programs)
	}
	end.section("How to read this", legend(programs))
	end.section("Machine and runtimes", environment(file))
	end.section("Method", method(file))
	for i, p := range programs {
		if !page.addProgram(p, markdownBytes-end.Len()) {
			page.block("## Left out")
			page.list(leftOut(programs[i:]))
			break
		}
	}
	page.add(&end)
	_, _ = out.WriteString(page.String())
	return page.err
}

// addProgram adds a program's section, shortened if need be, unless that would take the page past a size.
func (m *markdown) addProgram(p *program, size int) bool {
	for _, limits := range []detail{
		{sides: 5, orderings: 24, lines: 40, timers: 24, causes: 3, roomy: true},
		{sides: 5, orderings: 3, lines: 10, timers: 3, causes: 1},
	} {
		var section markdown
		section.block("## " + badge(p.status).Text + " " + display.Text{display.Plain.Quote(p.name)}.Markdown())
		section.block("Result: " + dotted(p.outcomes()...).Markdown())
		for _, table := range append(p.orderingTables(limits), p.timerTables(limits)...) {
			section.table(table)
		}
		section.list(p.remarks(limits))
		if m.Len()+section.Len() < size {
			m.add(&section)
			return true
		}
	}
	return false
}

func leftOut(programs []*program) []remark {
	failing := 0
	for _, p := range programs {
		if p.status != results.Passed {
			failing++
		}
	}
	return []remark{notShown(fmt.Sprintf("the details of %s, of which %s did not pass", display.Count(len(programs), "more program"), display.Integer(failing)))}
}

func notShown(what string) remark {
	return remarkOf(display.Faint, "Not shown", what+". A GitHub job summary holds only 1 MiB; the HTML and JSON reports have the rest.")
}

// overview lists the programs, or as many of the first as have room.
func (m *markdown) overview(programs []*program) {
	for shown := len(programs); shown > 0; {
		var part markdown
		part.table(overview(programs[:shown]))
		if part.Len() > overviewBytes {
			shown = min(shown-1, shown*overviewBytes/part.Len())
			continue
		}
		m.add(&part)
		programs = programs[shown:]
		break
	}
	if len(programs) > 0 {
		m.list([]remark{notShown("the rows of " + display.Count(len(programs), "more program"))})
	}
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
	strings.Builder
	err error
}

func (m *markdown) block(text string) {
	if m.Len() > 0 {
		m.WriteByte('\n')
	}
	m.WriteString(strings.TrimSuffix(text, "\n") + "\n")
}

func (m *markdown) add(part *markdown) {
	m.err = cmp.Or(m.err, part.err)
	if part.Len() > 0 {
		m.block(part.String())
	}
}

func (m *markdown) table(table display.Table) {
	text, err := table.Markdown()
	m.err = cmp.Or(m.err, err)
	m.block(text)
}

func (m *markdown) list(remarks []remark) {
	item := func(r remark) string {
		r.label.Tone = display.Strong
		return "- " + r.line().Markdown() + "\n"
	}
	var items strings.Builder
	for i, remark := range remarks {
		text := item(remark)
		if items.Len()+len(text) > listBytes {
			items.WriteString(item(notShown(display.Count(len(remarks)-i, "more remark"))))
			break
		}
		items.WriteString(text)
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
