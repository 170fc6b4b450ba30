package reports

import (
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

func statusTone(status results.Status) display.Tone {
	return [...]display.Tone{results.Passed: display.Good, results.Failed: display.Bad, results.Errored: display.Bad, results.Unjudged: display.Doubt}[status]
}

func badge(status results.Status) display.Piece {
	return statusTone(status).Say([...]string{results.Passed: "✓", results.Failed: "✗", results.Errored: "✗", results.Unjudged: "?"}[status])
}

func statusWord(status results.Status) display.Piece {
	return statusTone(status).Say([...]string{results.Passed: "OK.", results.Failed: "FAILED.", results.Errored: "ERROR.", results.Unjudged: "INCOMPLETE."}[status])
}

// outcome is a side's status in a word or two.
func (s side) outcome() display.Piece {
	status := s.Status()
	switch {
	case status == results.Errored:
		return display.Bad.Say("ERROR")
	case s.Disagrees():
		return verdictWord(results.Disagrees)
	case slices.ContainsFunc(s.Claims, s.isCrash):
		return display.Bad.Say("CRASHES")
	case s.Slower():
		return display.Bad.Say("SLOWER")
	case status == results.Failed:
		return display.Bad.Say("CLAIM BROKEN")
	case status != s.Verdict.Status():
		return display.Doubt.Say("claim unproven")
	case s.Verdict == "":
		return display.Plain.Say(display.Count(len(s.Orderings), "ordering"))
	default:
		return verdictWord(s.Verdict)
	}
}

// outcomes gives each side's title and outcome, and says if the sides differ.
func (p *program) outcomes() []display.Text {
	var outcomes []display.Text
	for _, side := range p.sides {
		outcome := display.Text{side.outcome()}
		if side.Verdict != "" && !side.Disagrees() && slices.ContainsFunc(side.Claims, side.isCrash) {
			outcome = append(outcome, display.Faint.Say("(model: "+string(side.Verdict)+")"))
		}
		if title := side.title(); title != "" {
			outcome = slices.Insert(outcome, 0, display.Plain.Say(title+":"))
		}
		outcomes = append(outcomes, outcome)
	}
	if p.differs {
		outcomes = append(outcomes, display.Text{display.Accent.Say("their orderings differ")})
	} else if p.hasUneven() {
		outcomes = append(outcomes, display.Text{display.Accent.Say("their frequencies differ")})
	}
	return outcomes
}

func dotted(texts ...display.Text) display.Text {
	var joined display.Text
	for i, text := range texts {
		if i > 0 {
			joined = append(joined, display.Faint.Say("·"))
		}
		joined = append(joined, text...)
	}
	return joined
}

// title is the label, with the release that a prediction is for, or the model when it is not the runtime's own.
func (s side) title() string {
	if s.Runtime == nil && s.ModelRelease != "" {
		return s.label + " (" + s.ModelRelease + ")"
	}
	if s.Runtime == nil || s.Model == "" || strings.Contains(s.label, s.Model) {
		return s.label
	}
	if major, _, _ := strings.Cut(s.Runtime.Version, "."); s.Model == s.Runtime.Name+"@"+major {
		return s.label
	}
	return s.label + " against model " + s.FullModel()
}

// headline sums up a file in one sentence.
func headline(file results.File, programs []*program) display.Text {
	counts := map[results.Status]int{}
	trials, ran := 0, false
	for _, result := range file.Results {
		counts[result.Status()]++
		trials += result.Trials
		ran = ran || result.Runtime != nil
	}
	var tally []string
	for _, kind := range []struct {
		status results.Status
		word   string
	}{{results.Errored, "ended in an error"}, {results.Failed, "failed"}, {results.Unjudged, "could not be judged"}, {results.Passed, "passed"}} {
		if counts[kind.status] > 0 {
			tally = append(tally, display.Integer(counts[kind.status])+" "+kind.word)
		}
	}
	status, checks := file.Status(), len(file.Results)
	sentence := "Of " + display.Count(checks, "result") + ", " + display.List(tally) + "."
	switch {
	case checks == 0:
		sentence = "There are no results."
	case status != results.Passed && counts[results.Passed] == checks && file.Partial == "":
		sentence = "What was checked passed, but a check was left out."
	case status == results.Passed && slices.ContainsFunc(file.Results, func(r results.Result) bool { return r.Verdict == results.Differs }):
		sentence = "Nothing failed, but a runtime differs from the model that it borrows."
	case status == results.Passed && ran:
		sentence = "The real runs agree with the model."
		if open := inconclusiveTimers(file); open > 0 {
			sentence = "The real runs agree with the model, with " + display.Count(open, "timer") + " left inconclusive."
		}
	case status == results.Passed:
		sentence = "Predicted by the model; nothing was run."
	}
	scope := []string{display.Count(len(programs), "program")}
	if status == results.Passed {
		scope = append(scope, display.Count(checks, "result"))
	}
	if ran {
		scope = append(scope, display.Count(trials, "trial"))
	}
	return display.Text{statusWord(status), display.Plain.Say(sentence), display.Faint.Say("(" + strings.Join(scope, ", ") + ")")}
}

func inconclusiveTimers(file results.File) int {
	count := 0
	for _, result := range file.Results {
		for _, delay := range result.Delays {
			if isInconclusive(delay) {
				count++
			}
		}
	}
	return count
}

func isInconclusive(delay results.Delay) bool {
	return delay.Measured != nil && delay.Verdict == results.Inconclusive
}

// warnings is what the run as a whole compared and left out.
func warnings(file results.File) []remark {
	remarks := comparisonRemarks(file)
	for _, skipped := range file.Skipped {
		remarks = append(remarks, remarkOf(display.Doubt, "Skipped", skipped))
	}
	for _, omission := range file.LeftOut {
		if omission.Unchecked {
			remarks = append(remarks, remarkOf(display.Bad, "Not checked", omission.Text))
		} else {
			remarks = append(remarks, remarkOf(display.Doubt, "Left out", omission.Text))
		}
	}
	if file.Partial != "" {
		remarks = append(remarks, remarkOf(display.Bad, "Partial results", file.Partial))
	}
	return remarks
}
