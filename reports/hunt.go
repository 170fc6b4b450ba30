package reports

import (
	"bufio"
	"fmt"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

var outcomeWords = map[results.Outcome]string{
	results.Race: "RACE", results.Flaky: "FLAKY", results.Failing: "BROKEN", results.Survived: "PASSED",
	results.Unrepeated: "UNSURE", results.Unreached: "UNCHECKED", results.Outdated: "OUTDATED", results.Stopped: "INTERRUPTED",
}

func huntHeadline(file results.File) display.Text {
	return display.Text{statusTone(file.Status()).Say(outcomeWords[file.Hunt.Outcome] + "."), display.Plain.Say(file.Hunt.Explanation)}
}

// huntFacts are the evidence for a hunt's outcome, and what it tried.
func huntFacts(file results.File) []remark {
	hunt := file.Hunt
	var facts []remark
	add := func(label string, text display.Piece) {
		facts = append(facts, remark{label: display.Strong.Say(label + ":"), text: display.Text{text}})
	}
	say := func(label, format string, args ...any) { add(label, display.Plain.Say(fmt.Sprintf(format, args...))) }
	add("Command", display.Plain.Quote(display.CommandLine(hunt.Command)))
	if first := hunt.FirstFailure; first != nil {
		say("First failure", "run %d, after %s s", first.Run, display.Number(first.Seconds))
	}
	for _, delay := range hunt.Delays {
		moment := map[string]string{"start": "before the start of", "done": "before the answer of", "stall": "of stall at"}[delay.Held]
		say("Delay", "%s %s %s", display.MS(delay.MS), moment, delay.Operation)
	}
	if hunt.Replayed != nil {
		say("With the delays", "failed %d of %s", hunt.Replayed.Failed, display.Count(hunt.Replayed.Of, "run"))
	}
	if hunt.FirstFailure != nil && hunt.Undelayed.Of > 0 {
		say("Without", "failed %d of %s", hunt.Undelayed.Failed, display.Count(hunt.Undelayed.Of, "run"))
	}
	tried := hunt.Tried
	say("Tried", "%s in %s s; delayed %s of %s; saw %s of %s in both orders", display.Count(hunt.AllRuns, "run"), display.Number(hunt.Seconds),
		display.Integer(tried.Delayed), display.Count(tried.Operations, "operation"), display.Integer(tried.PairsReversed), display.Count(tried.Pairs, "conflicting pair"))
	if len(hunt.Nodes) > 0 {
		say("Node", "%s", display.List(hunt.Nodes))
	}
	if file.Partial != "" {
		say("Stopped early", "%s", file.Partial)
	}
	for _, note := range hunt.Notes {
		say("Note", "%s", note)
	}
	return facts
}

func excerptLines(hunt *results.Hunt) []string {
	const longestLine = 300
	var lines []string
	for line := range strings.Lines(hunt.Excerpt) {
		lines = append(lines, display.Visible(display.Clip(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  "), longestLine)))
	}
	return lines
}

// writeHuntTerminal ends with the finding and its replay, where a terminal leaves the reader.
func writeHuntTerminal(out *bufio.Writer, file results.File, style Style) error {
	var text strings.Builder
	for _, line := range excerptLines(file.Hunt) {
		text.WriteString(style.Paragraph(display.Faint.Say("  │ "), display.Text{display.Plain.Quote(line)}))
	}
	if file.Hunt.Excerpt != "" {
		text.WriteString("\n")
	}
	for _, fact := range huntFacts(file) {
		text.WriteString(style.Paragraph(display.Faint.Say("  • "), fact.line()))
	}
	text.WriteString("\n" + style.Paragraph(markLead(file.Status()), huntHeadline(file)))
	if file.Hunt.Replay != "" {
		// Left unwrapped, so that it can be copied.
		text.WriteString("\nTo make it happen again:\n  " + display.Visible(file.Hunt.Replay) + "\n")
	}
	_, err := out.WriteString(text.String())
	return err
}

func writeHuntMarkdown(out *bufio.Writer, file results.File) error {
	hunt := file.Hunt
	var page markdown
	page.block("# evbench report")
	page.block(badge(file.Status()).Text + " " + huntHeadline(file).Markdown())
	page.list(huntFacts(file))
	if hunt.Replay != "" {
		page.block("To make it happen again: " + display.Text{display.Plain.Quote(hunt.Replay)}.Markdown())
	}
	if lines := excerptLines(hunt); len(lines) > 0 {
		page.block("## What it printed")
		page.block("    " + strings.Join(lines, "\n    "))
	}
	for _, run := range huntRuns(hunt) {
		page.block("## " + run.Title)
		table := display.Table{Columns: []display.Column{{Heading: "ms", Numeric: true}, {Heading: "Callback of", Main: true}, {Heading: "In the race"}}}
		for _, step := range run.Steps {
			if step.Skipped > 0 {
				table.Rows = append(table.Rows, []display.Text{nil, {display.Faint.Say(skippedWords(step))}, nil})
			}
			table.Rows = append(table.Rows, []display.Text{
				{display.Plain.Say(display.Number(step.AtMS))}, {display.Plain.Quote(step.String())}, {display.Strong.Say(roleWords(step))},
			})
		}
		page.table(table)
	}
	_, _ = out.WriteString(page.String())
	return page.err
}

// A huntRun is one of the two runs that are set side by side.
type huntRun struct {
	Name, Title string
	Steps       []results.HuntStep
}

func huntRuns(hunt *results.Hunt) []huntRun {
	var runs []huntRun
	for _, run := range []huntRun{{"passing", "A passing run, with no delay", hunt.Passing}, {"failing", "The failing run", hunt.Failing}} {
		if len(run.Steps) > 0 {
			runs = append(runs, run)
		}
	}
	return runs
}

func skippedWords(step results.HuntStep) string {
	return display.Count(step.Skipped, "other callback")
}

func roleWords(step results.HuntStep) string {
	words := map[string]string{results.RoleDelayed: "expected first", results.RoleOvertakes: "expected later"}[step.Role]
	if step.NeverRan {
		return words + "; never called back"
	}
	return words
}
