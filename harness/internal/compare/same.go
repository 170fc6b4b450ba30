package compare

import (
	"fmt"
	"slices"

	"evbench/results"
)

// CheckSame adds to each result of one program the claim that the other runtimes print what it does.
// Alpha is the part of the run's that each of its SameChecks has.
func CheckSame(all []results.Result, alpha float64) {
	var group []*results.Result
	for i := range all {
		if all[i].Trials > 0 {
			group = append(group, &all[i])
		}
	}
	if len(group) < 2 {
		return
	}
	for _, result := range group {
		claim := results.Claim{Text: "the same orderings in every runtime", Standing: results.Holds}
		for _, other := range group {
			if number := onlyIn(result, other, alpha); number > 0 && claim.Ordering == 0 {
				claim.Standing, claim.Ordering = results.Broken, number
				claim.Detail = fmt.Sprintf("%s %s does not print it", other.Runtime.Name, other.Runtime.Version)
			}
			twinsIn(result, other).checkDurations(&claim)
		}
		if claim.Standing == results.Holds && slices.ContainsFunc(group, func(other *results.Result) bool { return sharesNothing(result, other) }) {
			claim.Standing, claim.Detail = results.Unproven, "another runtime printed none of these orderings, but the trials are too few to rule out chance"
		}
		result.Claims = append(result.Claims, claim)
	}
}

// SameChecks is the most tests of frequency that CheckSame makes of this comparison's orderings against one other.
func (c *Comparison) SameChecks() (checks int) {
	for _, e := range c.entries {
		checks += min(e.observed, 1)
	}
	return checks
}

// sharesNothing reports whether nothing that one runtime printed was printed or predicted for the other.
func sharesNothing(result, other *results.Result) bool {
	theirs := twinsIn(result, other)
	return !slices.ContainsFunc(result.Orderings, func(o results.Ordering) bool {
		_, _, listed := theirs.of(o)
		return o.Seen() && listed
	})
}

// onlyIn numbers an ordering that one runtime printed and the other does not. A rare
// ordering is easily missed, so absence counts only if the other's model rules it
// out, or the two frequencies are too far apart for chance.
func onlyIn(result, other *results.Result, alpha float64) int {
	theirs := twinsIn(result, other)
	for i, o := range result.Orderings {
		if !o.Seen() {
			continue
		}
		twin, _, listed := theirs.of(o)
		if twin.Seen() {
			continue
		}
		ruledOut := !listed && other.Complete && !o.Explained
		if ruledOut || allOnOneSide(o.Observed, result.Trials, other.Trials) <= alpha {
			return i + 1
		}
	}
	return 0
}
