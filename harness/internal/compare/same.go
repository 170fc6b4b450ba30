package compare

import (
	"fmt"

	"evbench/results"
)

// CheckSame adds to each result of one program the claim that the other runtimes print what it does.
func CheckSame(all []results.Result) {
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
			if number := onlyIn(result, other); number > 0 && claim.Ordering == 0 {
				claim.Standing, claim.Ordering = results.Broken, number
				claim.Detail = fmt.Sprintf("%s %s does not print it", other.Runtime.Name, other.Runtime.Version)
			}
			twinsIn(result, other).checkDurations(&claim)
		}
		result.Claims = append(result.Claims, claim)
	}
}

// onlyIn numbers an ordering that one runtime printed and the other does not. A rare
// ordering is easily missed, so absence counts only if the other's model rules it
// out, or the two frequencies are too far apart for chance.
func onlyIn(result, other *results.Result) int {
	theirs := twinsIn(result, other)
	for i, o := range result.Orderings {
		if o.Sightings == nil || o.Observed == 0 {
			continue
		}
		twin, _, listed := theirs.of(o)
		if twin.Seen() {
			continue
		}
		ruledOut := !listed && other.Complete && !o.Explained
		if ruledOut || o.Share.Low > share(0, other.Trials).High {
			return i + 1
		}
	}
	return 0
}
