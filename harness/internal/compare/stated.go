package compare

import (
	"fmt"
	"slices"
	"strings"

	"evbench/lines"
	"evbench/programs"
	"evbench/results"
)

// A match is how an ordering compares with what an article states.
type match struct {
	// difference is nil if the text is the same. likeness then compares the durations.
	difference *results.Difference
	likeness
	// stated is the text that was held against it.
	stated []string
}

func (m match) holds() bool { return m.difference == nil && m.standing != results.Broken }

// closer prefers a match that holds, and then the one that goes further.
func closer(a, b match) match {
	switch {
	case a.stated == nil, b.holds() && !a.holds():
		return b
	case a.difference != nil && (b.difference == nil || b.difference.Line > a.difference.Line):
		return b
	}
	return a
}

// checkOutput weighs the claim that a block of an article prints what the article says.
func (c Claims) checkOutput(result *results.Result, output *programs.Output) results.Claim {
	var far likeness
	prints := func(o results.Ordering) bool {
		found := matchOutput(output, o, result.NoiseMS)
		if found.difference == nil && found.standing != results.Holds && far.standing != results.Broken {
			far = found.likeness
		}
		return found.holds()
	}
	text := "prints the stated output"
	if output.Exact {
		text = "prints the output block"
	}
	claim := c.weigh(result, text, output.Line, func(_ int, o results.Ordering) bool { return prints(o) })
	switch {
	case claim.Standing == results.Holds && far.standing == results.Unproven:
		return results.Claim{Text: claim.Text, Line: claim.Line, Standing: results.Unproven,
			Detail: fmt.Sprintf("it says %s of what took %s, but the machine was too busy to tell", far.theirs, far.ours)}
	case claim.Standing == results.Holds:
		claim.Detail = "always, " + claim.Detail
	case claim.Standing == results.Unproven:
	case slices.ContainsFunc(result.Orderings, prints):
		claim.Detail = "only sometimes"
	case result.Complete:
		claim.Detail = "never"
	default:
		claim.Detail = "never seen"
	}
	if claim.Standing != results.Broken {
		return claim
	}
	if far.standing == results.Broken {
		claim.Detail += fmt.Sprintf(": it says %s of what takes %s", far.theirs, far.ours)
	}
	found := matchOutput(output, result.Orderings[claim.Ordering-1], result.NoiseMS)
	claim.Expected, claim.Difference = found.stated, found.difference
	return claim
}

func matchOutput(output *programs.Output, o results.Ordering, noiseMS float64) (best match) {
	for _, stated := range output.Either {
		best = closer(best, matchLines(stated, output.Exact, o, noiseMS))
	}
	for _, call := range output.ByCall {
		best = matchCall(call, o, noiseMS)
		if !best.holds() {
			break
		}
	}
	return best
}

func matchLines(stated []string, exact bool, o results.Ordering, noiseMS float64) (best match) {
	stated = lines.WithoutFrames(stated)
	if exact {
		printed, _ := withoutErrors(stated, o)
		return matchExactly(printed, stated, o, noiseMS)
	}
	for _, reading := range readings(stated, o) {
		printed, _ := withoutErrors(reading, o)
		restated, difference := restate(printed, o)
		if difference == nil {
			best = closer(best, matchExactly(restated, stated, o, noiseMS))
		} else {
			best = closer(best, match{difference: difference, stated: stated})
		}
	}
	return best
}

// matchExactly ignores only the blanks that an editor strips from the end of a line or a block.
func matchExactly(block, stated []string, o results.Ordering, noiseMS float64) match {
	padded := make([]string, max(len(o.Lines), len(block)))
	copy(padded, block)
	for i, line := range o.Lines {
		padded[i] += line[len(strings.TrimRight(line, " \r")):]
	}
	ours := transcriptOf(o, noiseMS)
	like, same := ours.compare(transcript{Output: lines.Output{Lines: padded}}, false)
	if same {
		return match{likeness: like, stated: stated}
	}
	for i, line := range o.Lines {
		if line != padded[i] && (isPermutation(o.Lines, padded) || len(ours.Variable[i]) == 0 || !matchesLine(ours.Output, i, padded[i])) {
			return match{difference: &results.Difference{Line: i + 1, Expected: padded[i], Real: line}, stated: stated}
		}
	}
	difference := results.Difference{Line: len(o.Lines) + 1}
	if len(block) > len(o.Lines) {
		difference.Expected = block[len(o.Lines)]
	}
	return match{difference: &difference, stated: stated}
}

func matchesLine(output lines.Output, index int, line string) bool {
	_, same := output.Match(index, line)
	return same
}

// matchCall holds a comment against the lines that its call printed: all of them together, or each alone.
// Where no line is known to be the call's, as when console.log is passed as a callback, any unplaced one may be.
func matchCall(call programs.CallOutput, o results.Ordering, noiseMS float64) match {
	var own, unplaced []int
	for i := range o.Lines {
		switch {
		case i >= len(o.PrintedAt) || o.PrintedAt[i] == 0:
			unplaced = append(unplaced, i)
		case call.FirstLine <= o.PrintedAt[i] && o.PrintedAt[i] <= call.LastLine:
			own = append(own, i)
		}
	}
	against := func(indexes ...int) match {
		found := matchLines(strings.Split(call.Text, "\n"), false, only(o, indexes), noiseMS)
		if found.difference != nil {
			found.difference.SourceLine, found.difference.Line = call.FirstLine, 0
		}
		return found
	}
	found := against(own...)
	if len(own) > 1 && !slices.ContainsFunc(own, func(i int) bool { return !against(i).holds() }) {
		return against(own[0])
	}
	for _, i := range unplaced {
		if len(own) == 0 {
			found = closer(found, against(i))
		}
	}
	return found
}

// only cuts an ordering down to some of its lines.
func only(o results.Ordering, indexes []int) results.Ordering {
	cut := o
	cut.Lines, cut.Variable = nil, nil
	for _, i := range indexes {
		for _, span := range o.Variable {
			if span.Line == i {
				span.Line = len(cut.Lines)
				cut.Variable = append(cut.Variable, span)
			}
		}
		cut.Lines = append(cut.Lines, o.Lines[i])
	}
	return cut
}

// statesErrors reports whether an article says all that an ordering threw.
func statesErrors(output *programs.Output, o results.Ordering) bool {
	all := slices.Clone(output.Either)
	for _, call := range output.ByCall {
		all = append(all, []string{call.Text})
	}
	return slices.ContainsFunc(all, func(stated []string) bool {
		_, literally := withoutErrors(lines.WithoutFrames(stated), o)
		_, asDevToolsDo := withoutErrors(asNodePrints(stated), o)
		return literally || asDevToolsDo && !output.Exact
	})
}
