package reports

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"evbench/programs"
	"evbench/reports/display"
	"evbench/results"
)

// A benchTable has a row for each benchmark and a column for each runtime.
type benchTable struct {
	names   []string
	columns []benchColumn
}

type benchColumn struct {
	// side gives the runtime the label that it would have in the report of a program.
	side
	figures map[string]results.Benchmark
}

func benchTableOf(file results.File, label func(results.Result) string) (t benchTable) {
	for _, b := range file.Benchmarks {
		if !slices.Contains(t.names, b.Name) {
			t.names = append(t.names, b.Name)
		}
		at := slices.IndexFunc(t.columns, func(c benchColumn) bool {
			_, taken := c.figures[b.Name]
			return *c.Runtime == b.Runtime && c.Run == b.Run && !taken
		})
		if at < 0 {
			at = len(t.columns)
			t.columns = append(t.columns, benchColumn{side{Result: results.Result{Runtime: &b.Runtime, Run: b.Run}}, map[string]results.Benchmark{}})
		}
		t.columns[at].figures[b.Name] = b
	}
	place := func(name string) int {
		return slices.IndexFunc(programs.Benchmarks, func(b programs.Benchmark) bool { return b.Name == name })
	}
	slices.SortStableFunc(t.names, func(a, b string) int { return place(a) - place(b) })
	var all program
	for _, column := range t.columns {
		all.sides = append(all.sides, column.side)
	}
	all.labelSides(file, label)
	for i := range t.columns {
		t.columns[i].side = all.sides[i]
	}
	return t
}

func (t benchTable) table() display.Table {
	table := display.Table{Columns: []display.Column{{Heading: "Called back by"}}}
	for _, column := range t.columns {
		table.Columns = append(table.Columns, display.Column{Heading: column.label})
	}
	for _, name := range t.names {
		row := []display.Text{{display.Strong.Quote(name)}}
		for _, column := range t.columns {
			cell := display.Text{display.Faint.Say("–")}
			if b, measured := column.figures[name]; measured {
				cell = benchCell(b)
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func benchCell(b results.Benchmark) display.Text {
	if b.Samples == 0 {
		return display.Text{display.Doubt.Say("never called")}
	}
	cell := display.Text{display.Strong.Say(waitText(b.MedianMS))}
	if b.MedianMS > 0 && len(b.TrialsMS) > 1 {
		cell = append(cell, display.Faint.Say(fmt.Sprintf("±%.0f%%", 100*max(b.Median.High-b.MedianMS, b.MedianMS-b.Median.Low)/b.MedianMS)))
	}
	cell = append(cell, display.Plain.Say(rateText(b.PerSecond)), display.Faint.Say("p99 "+waitText(b.P99MS)))
	if b.DriftMS != nil {
		cell = append(cell, display.Plain.Say("drift "+waitText(*b.DriftMS)))
	}
	if b.PredictedMS != nil && *b.PredictedMS > 0 {
		cell = append(cell, display.Accent.Say("model "+waitText(*b.PredictedMS)))
	}
	return append(cell, changeText(b.Change)...)
}

func rateText(perSecond float64) string {
	switch {
	case perSecond >= 999_500:
		return digits(perSecond/1e6) + "M/s"
	case perSecond >= 999.5:
		return digits(perSecond/1e3) + "k/s"
	}
	return digits(perSecond) + "/s"
}

// remarks gives the slowdowns, and then what the run as a whole has to say.
func (t benchTable) remarks(file results.File) (remarks []remark) {
	for _, name := range t.names {
		for _, column := range t.columns {
			if change := column.figures[name].Change; change.Status() == results.Failed {
				remarks = append(remarks, slowdownRemark(name+" in "+column.label, change))
			}
		}
	}
	for _, run := range file.Runs {
		if sentence := busySentence(run); sentence != "" {
			remarks = append(remarks, remarkOf(display.Doubt, strings.TrimSpace("Load "+run.File), sentence))
		}
	}
	return append(remarks, warnings(file)...)
}

func busySentence(run results.Run) string {
	switch {
	case run.Load == results.CPULoad:
		return "every core was kept busy. The model's figures are for an idle machine."
	case run.Load == results.LoopLoad:
		return "the event loop was kept busy with one 5 ms task after another. The model's figures are for an idle loop."
	case run.Busy():
		return fmt.Sprintf("other work left evbench only %.0f%% of a core, so these waits may be longer than on an idle machine.", 100*run.CPUShare)
	}
	return ""
}

func (t benchTable) headline(file results.File) display.Text {
	sentence := "Measured " + display.Count(len(t.names), "benchmark") + " in " + display.Count(len(t.columns), "runtime") + "."
	if file.Status() == results.Failed {
		sentence = "A wait has grown past the threshold."
	}
	return display.Text{statusWord(file.Status()), display.Plain.Say(sentence)}
}

func benchKey() []remark {
	return []remark{
		remarkOf(display.Plain, "Each cell", "the median wait from the call to the callback, with its 95% interval across fresh processes; "+
			"the rate of a chain in which each callback asks for the next; and the 99th percentile of the waits."),
		remarkOf(display.Accent, "model", "the wait that the model of the loop predicts, where that is not 0."),
	}
}

func benchEnvironment(file results.File) (remarks []remark) {
	for _, run := range file.Runs {
		remarks = append(remarks, remarkOf(display.Plain, cmp.Or(run.File, "Run"), fmt.Sprintf("evbench %s on %s/%s with %s, started %s. %s in each runtime, taken in turns.",
			run.Evbench, run.OS, run.Arch, display.Count(run.CPUs, "CPU"), run.Started, display.Count(run.Trials, "trial"))))
	}
	for _, column := range benchTableOf(file, runtimeLabel).columns {
		remarks = append(remarks, remarkOf(display.Plain, "Runtime", describeRuntime(file, column.Result)+"."))
	}
	return remarks
}

func writeBenchTerminal(out *bufio.Writer, file results.File, style Style) error {
	t := benchTableOf(file, runtimeLabel)
	table, err := style.Table(t.table())
	if len(t.names) > 0 {
		_, _ = out.WriteString(table + "\n")
		for _, term := range benchKey() {
			_, _ = out.WriteString(style.Paragraph(display.Faint.Say("  "), display.Text{term.label, display.Faint.Say(term.text.String())}))
		}
	}
	for _, remark := range t.remarks(file) {
		_, _ = out.WriteString(style.Paragraph(display.Doubt.Say("! "), remark.line()))
	}
	_, _ = out.WriteString(style.Paragraph(markLead(file.Status()), t.headline(file)))
	return err
}

func writeBenchMarkdown(out *bufio.Writer, file results.File) error {
	t := benchTableOf(file, runtimeLabel)
	var page markdown
	page.block("# evbench report")
	page.block(badge(file.Status()).Text + " " + t.headline(file).Markdown())
	page.list(t.remarks(file))
	page.table(t.table())
	page.section("How to read this", benchKey())
	page.section("Machine and runtimes", benchEnvironment(file))
	_, _ = out.WriteString(page.String())
	return page.err
}
