package compare

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"evbench/lines"
	"evbench/programs"
	"evbench/results"
	"evbench/timeline"
)

// Claims are what is asked of a result besides agreeing with the model.
type Claims struct {
	Deterministic bool
	// An ordering that needs at most Breaking counts against a claim, and the predicted set reaches to Searched.
	Breaking, Searched time.Duration

	wider wider
}

// Check adds to a result the standing of each claim. A claim about a line that is never printed is an error.
func (c Claims) Check(result *results.Result, program *programs.Program) {
	for _, claim := range program.Claims {
		first, second := matcher(result, claim.First), matcher(result, claim.Second)
		if unmatched := unmatchedText(claim, first, second); unmatched != "" && (result.Complete || result.Trials > 0 && result.Verdict != results.Inconclusive) {
			result.Error = (&programs.Error{File: program.Name, Line: claim.Line,
				Message: fmt.Sprintf("the claim names %q, which no ordering prints; use text from a line of the output", unmatched)}).Error()
			continue
		}
		text := fmt.Sprintf("always %q before %q", claim.First, claim.Second)
		result.Claims = append(result.Claims, c.weigh(result, text, claim.Line, func(_ int, o results.Ordering) bool {
			return second == nil || first != nil && precedes(o.Lines, first, second) || !slices.ContainsFunc(o.Lines, second)
		}))
	}
	if c.Deterministic {
		result.Claims = append(result.Claims, c.checkDeterministic(result))
	}
	if output := program.Output; output != nil {
		result.Claims = append(result.Claims, c.checkOutput(result, output))
	}
	c.checkExit(result, program)
}

func unmatchedText(claim programs.Claim, first, second func(string) bool) string {
	if first == nil {
		return claim.First
	} else if second == nil {
		return claim.Second
	}
	return ""
}

// matcher picks the lines that are the text or, if none is, those that contain it. It is nil if none does.
func matcher(result *results.Result, text string) func(line string) bool {
	for _, matches := range []func(string) bool{
		func(line string) bool { return line == text },
		func(line string) bool { return strings.Contains(line, text) },
	} {
		if slices.ContainsFunc(result.Orderings, func(o results.Ordering) bool { return slices.ContainsFunc(o.Lines, matches) }) {
			return matches
		}
	}
	return nil
}

// precedes reports whether there is a first line, and every one comes before every second line.
func precedes(all []string, first, second func(string) bool) bool {
	at := slices.IndexFunc(all, second)
	return at >= 0 && slices.ContainsFunc(all[:at], first) && !slices.ContainsFunc(all[at+1:], first)
}

// counts says whether an ordering breaks a claim that it goes against: it happened, in a trial of any mode, or it is likely.
func (c Claims) counts(o results.Ordering) bool {
	return o.Seen() || o.Predicted && !o.Assumes.Rare() && o.StallMS <= timeline.Milliseconds(c.Breaking)
}

// weigh gives keeps each ordering with its index, which is -1 for one that needs too much stall to be listed.
func (c Claims) weigh(result *results.Result, text string, line int, keeps func(int, results.Ordering) bool) results.Claim {
	claim := results.Claim{Text: text, Line: line, Standing: results.Holds}
	var against *results.Ordering
	for i, o := range result.Orderings {
		switch {
		case keeps(i, o):
		case c.counts(o):
			claim.Standing, claim.Ordering, claim.Nearest = results.Broken, i+1, nearestKeeping(result.Orderings, o, keeps)
			claim.BrokenBy = c.breakers(result.Orderings, keeps)
			return claim
		case (o.Predicted || o.Explained) && (against == nil || likelier(o, *against)):
			claim.Ordering, against = i+1, &o
		}
	}
	if !result.Complete {
		claim.Standing, claim.Ordering, claim.Detail = results.Unproven, 0, "no counter-example was found, but the list of orderings is not complete"
		return claim
	}
	c.qualify(&claim, against, func(o results.Ordering) bool { return keeps(-1, o) })
	return claim
}

// breakers numbers the orderings that break a claim.
func (c Claims) breakers(orderings []results.Ordering, keeps func(int, results.Ordering) bool) (numbers []int) {
	for i, o := range orderings {
		if c.counts(o) && !keeps(i, o) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func (c Claims) checkDeterministic(result *results.Result) results.Claim {
	usual := max(slices.IndexFunc(result.Orderings, c.counts), 0)
	claim := c.weigh(result, "exactly one ordering", 0, func(i int, _ results.Ordering) bool { return i == usual })
	countsTurns := func(o results.Ordering) bool {
		return slices.ContainsFunc(o.WithStderr().Variable, func(span results.Span) bool { return span.Kind == lines.Turns })
	}
	if claim.Standing == results.Holds && slices.ContainsFunc(result.Orderings, countsTurns) {
		return results.Claim{Text: claim.Text, Standing: results.Unproven, Detail: "it prints a count that depends on how many turns of a timed loop the machine manages"}
	}
	return claim
}
