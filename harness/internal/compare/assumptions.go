package compare

import (
	"fmt"

	"evbench/results"
)

// rareShare is the most trials that may need a rare assumption. It is several times what
// docs/browser-model.md measures for any of them, since a busy machine makes them likelier.
const rareShare = 1.0 / 3

// refuteAssumptions says why the orderings that the model calls rare cannot be, or is empty. No single trial
// can show that the runtime's unseen work did not happen, so a wrong model is caught by how often it needs some.
func (c *Comparison) refuteAssumptions(alpha float64) string {
	var commonest *entry
	seen := 0
	for _, e := range c.entries {
		if !e.Assumes.Rare() || e.observed == 0 {
			continue
		}
		seen += e.observed
		if commonest == nil || e.observed > commonest.observed {
			commonest = e
		}
	}
	if 2*seen <= c.trials || binomialTail(c.trials-seen, c.trials, 1-rareShare) > alpha {
		return ""
	}
	return fmt.Sprintf("%d of %d trials printed an ordering that the model calls rare, as it assumes that %s", seen, c.trials, commonest.Assumes)
}

// likelier compares two counter-examples to a claim.
func likelier(a, b results.Ordering) bool {
	if a.Assumes.Rare() != b.Assumes.Rare() {
		return b.Assumes.Rare()
	}
	return a.StallMS < b.StallMS
}

// unless says what an unlikely ordering needs, to qualify a claim that it would break.
func unless(o results.Ordering) string {
	stalled := fmt.Sprintf("unless stalled for %g ms", o.StallMS)
	switch {
	case len(o.Assumes) == 0:
		return stalled
	case o.StallMS == 0:
		return "unless " + o.Assumes.String()
	}
	return stalled + " while " + o.Assumes.String()
}
