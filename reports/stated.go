package reports

import (
	"fmt"

	"evbench/reports/display"
	"evbench/results"
)

// differenceRemarks sets what an article states beside what its block prints.
func (s side) differenceRemarks(claim results.Claim) []remark {
	difference := claim.Difference
	if difference == nil || claim.Ordering == 0 {
		return nil
	}
	quoted := func(text string) display.Piece {
		if text == "" {
			return display.Faint.Say("nothing")
		}
		return display.Plain.Quote(`"` + display.Clip(text, longestRemark) + `"`)
	}
	contrast := display.Text{display.Plain.Say("is"), quoted(difference.Real), display.Plain.Say("where the article has"), quoted(difference.Expected)}
	if difference.SourceLine > 0 {
		lead := display.Plain.Say(fmt.Sprintf("what line %d prints", difference.SourceLine))
		return []remark{{display.Bad.Say("First difference:"), append(display.Text{lead}, contrast...)}}
	}
	const linesShown = 24
	outputs := display.Outputs([]results.Ordering{{Lines: claim.Expected}, {Lines: s.Orderings[claim.Ordering-1].Lines}}, linesShown)
	lead := display.Plain.Say(fmt.Sprintf("line %d of the output", difference.Line))
	return []remark{
		{display.Plain.Say("Expected:"), outputs[0]},
		{display.Plain.Say("Real:"), outputs[1]},
		{display.Bad.Say("First difference:"), append(display.Text{lead}, contrast...)},
	}
}
