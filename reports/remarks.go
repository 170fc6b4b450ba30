package reports

import (
	"fmt"
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/reports/explain"
	"evbench/results"
)

// A remark is one labelled statement about a result.
type remark struct {
	label display.Piece
	text  display.Text
}

const longestRemark = 600

func remarkOf(tone display.Tone, label, sentence string) remark {
	return remark{tone.Say(label + ":"), display.Text{display.Plain.Say(display.Clip(sentence, longestRemark))}}
}

func (r remark) line() display.Text {
	return append(display.Text{r.label}, r.text...)
}

// problems says why a side does not pass. It is empty when it does.
func (s side) problems() []remark {
	if s.Error != "" {
		return []remark{remarkOf(display.Bad, "Error", s.Error)}
	}
	var problems []remark
	switch {
	case s.Disagrees():
		problems = append(problems, remarkOf(display.Bad, "Disagrees", s.reason("the real runs contradict the model")))
	case s.Verdict == results.Unmodelled:
		problems = append(problems, remarkOf(display.Doubt, "Unmodelled", s.reason("the program uses something that the model lacks")))
	case s.Verdict == results.Inconclusive:
		problems = append(problems, remarkOf(display.Doubt, "Inconclusive", s.reason("a bound was hit before the program could be judged")))
	}
	for _, claim := range s.Claims {
		if claim.Standing != results.Holds {
			problems = append(append(problems, s.claimRemark(claim)), s.differenceRemarks(claim)...)
		}
	}
	return append(problems, s.slowdowns()...)
}

func (s side) reason(otherwise string) string {
	switch missing := s.Unmodelled; {
	case s.Reason != "":
		return s.Reason
	case missing != nil && missing.Known():
		return fmt.Sprintf("%s uses %s, which the model lacks", missing.Place, missing.API)
	case missing != nil:
		return fmt.Sprintf("the program uses %s, which the model lacks", missing.API)
	default:
		return otherwise
	}
}

func (s side) claimRemark(claim results.Claim) remark {
	if s.isCrash(claim) {
		return s.crashRemark(claim)
	}
	text := display.Text{display.Plain.Quote(display.Clip(claim.Text, longestRemark))}
	if claim.Line > 0 {
		text = append(text, display.Faint.Say(fmt.Sprintf("(line %d)", claim.Line)))
	}
	var details []string
	if claim.Detail != "" {
		details = append(details, display.Clip(claim.Detail, longestRemark))
	}
	if claim.Ordering > 0 {
		details = append(details, s.counterExample(claim))
	}
	if len(details) > 0 {
		text = append(text, display.Plain.Say("– "+strings.Join(details, "; ")))
	}
	return remark{statusTone(claim.Standing.Status()).Say("Claim " + string(claim.Standing) + ":"), text}
}

// isCrash picks the claim that a program broke by ending with a code that is neither 0 nor declared.
func (s side) isCrash(claim results.Claim) bool {
	return claim.Kind == results.ExitClaim && claim.Standing == results.Broken && claim.Ordering > 0 && s.Orderings[claim.Ordering-1].Exit != 0
}

func (s side) crashRemark(claim results.Claim) remark {
	var codes []int
	for _, ordering := range s.Orderings {
		codes = append(codes, ordering.Exit)
	}
	slices.Sort(codes)
	declaration := "// evbench: exits " + strings.ReplaceAll(strings.Trim(fmt.Sprint(slices.Compact(codes)), "[]"), " ", ", ")
	return remark{display.Bad.Say("Crash:"), display.Text{
		display.Plain.Quote(display.Clip(claim.Detail, longestRemark)),
		display.Plain.Say("– " + s.counterExample(claim) + ". If that is meant, add"), display.Plain.Quote(declaration),
	}}
}

func (s side) counterExample(claim results.Claim) string {
	ordering := s.Orderings[claim.Ordering-1]
	sentence := fmt.Sprintf("the counter-example is ordering %d", claim.Ordering)
	var facts []string
	switch {
	case claim.Standing == results.Holds: // its detail has given the stall
		sentence = fmt.Sprintf("that would give ordering %d", claim.Ordering)
	case !ordering.Predicted && !ordering.Explained:
	case len(ordering.Assumes) > 0:
		facts = append(facts, "needs "+display.Needs(ordering))
	case ordering.StallMS == 0:
		facts = append(facts, "needs no stall")
	default:
		facts = append(facts, "needs a "+display.MS(ordering.StallMS)+" stall")
	}
	if ordering.Seen() {
		facts = append(facts, "really happened")
	}
	if len(facts) > 0 {
		sentence += ", which " + display.List(facts)
	}
	return sentence
}

// breaks reports whether any side breaks a claim. It is then not said to hold for another.
func (p *program) breaks(claim results.Claim) bool {
	return slices.ContainsFunc(p.sides, func(s side) bool {
		return slices.ContainsFunc(s.Claims, func(c results.Claim) bool {
			return c.Text == claim.Text && c.Line == claim.Line && c.Standing == results.Broken
		})
	})
}

// caveats is what else a reader must know about a side.
func (s side) caveats(p *program, limits detail) []remark {
	var remarks []remark
	for _, claim := range s.Claims {
		if claim.Standing == results.Holds && !p.breaks(claim) {
			remarks = append(remarks, s.claimRemark(claim))
		}
	}
	if s.Verdict == results.Differs {
		remarks = append(remarks, remarkOf(display.Accent, "Differs", s.reason("the real runs are not the model's")+
			". The model is another runtime's, so that is no failure; name it with --model to make it one."))
	}
	if !s.Complete && s.Status() == results.Passed && len(s.Notes) == 0 {
		remarks = append(remarks, remarkOf(display.Doubt, "Note", "the search was not complete, so other orderings may be possible"))
	}
	for _, note := range s.Notes {
		remarks = append(remarks, remarkOf(display.Doubt, "Note", note))
	}
	remarks = append(remarks, s.assumptionRemarks()...)
	var extras []remark
	for _, ordering := range s.Orderings {
		if gist := display.StderrGist(ordering.Stderr); gist != "" && (len(ordering.StderrLines) == 0 || ordering.Exit != 0) {
			extras = append(extras, remark{display.Faint.Say("Stderr:"), display.Text{display.Plain.Quote(gist)}})
		}
	}
	return append(remarks, extras[:min(len(extras), limits.orderings)]...)
}

// causes says why a claim is broken or else why the first few orderings part, and what held up the late timers.
func (s side) causes(limits detail) []remark {
	var remarks []remark
	add := func(parting explain.Parting, found bool) {
		if found && parting.Sentence != "" {
			remarks = append(remarks, remarkOf(display.Accent, "Race", parting.Sentence))
		}
	}
	for _, claim := range s.Claims {
		add(explain.Between(s.Result, claim.Ordering, claim.Nearest))
	}
	// Beside a broken claim's own cause, the other races would only distract.
	for number, explained := 2, len(remarks) > 0; !explained && number <= min(len(s.Orderings), limits.causes+1); number++ {
		add(explain.Cause(s.Result, number))
	}
	if len(s.Orderings) > 0 {
		late := explain.LateTimers(s.Orderings[0].Trace)
		for _, sentence := range late[:min(len(late), limits.causes)] {
			remarks = append(remarks, remarkOf(display.Accent, "In the model", sentence))
		}
	}
	return remarks
}

// gather lists the sides' remarks once each, naming the sides unless all share one.
func (p *program) gather(of func(side) []remark) []remark {
	remarks, _ := p.gatherWithSides(of)
	return remarks
}

// gatherWithSides also gives the first side to make each remark.
func (p *program) gatherWithSides(of func(side) []remark) (remarks []remark, sides []side) {
	labels := map[string][]string{}
	for _, side := range p.sides {
		for _, remark := range of(side) {
			key := remark.line().String()
			if labels[key] == nil {
				remarks, sides = append(remarks, remark), append(sides, side)
			}
			if !slices.Contains(labels[key], side.label) {
				labels[key] = append(labels[key], side.label)
			}
		}
	}
	for i, remark := range remarks {
		if sharing := labels[remark.line().String()]; len(sharing) < len(p.sides) {
			remarks[i].label = remark.label.Tone.Say(strings.TrimSuffix(remark.label.Text, ":") + " (" + strings.Join(sharing, ", ") + "):")
		}
	}
	return remarks, sides
}

// remarks is everything to say under a program's tables.
func (p *program) remarks(limits detail) []remark {
	return slices.Concat(
		p.gather(side.problems),
		p.gather(func(s side) []remark { return s.caveats(p, limits) }),
		p.gather(func(s side) []remark { return s.causes(limits) }),
		p.omitted(limits),
	)
}

// omitted says what there was no room for, if anything.
func (p *program) omitted(limits detail) (remarks []remark) {
	var omitted []string
	if more := len(p.rows) - limits.orderings; more > 0 {
		omitted = append(omitted, display.Count(more, "more ordering"))
	}
	if more := len(p.timers()) - limits.timers; more > 0 {
		omitted = append(omitted, display.Count(more, "more wait"))
	}
	if len(omitted) > 0 {
		remarks = append(remarks, remarkOf(display.Faint, "Not shown", display.List(omitted)+"; the JSON and CSV reports have them all"))
	}
	return remarks
}
