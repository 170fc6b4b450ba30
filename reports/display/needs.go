package display

import "evbench/results"

// Needs says in a few words what an ordering takes besides the loop's own rules, or is empty.
func Needs(ordering results.Ordering) string {
	var needs []string
	if ordering.StallMS > 0 {
		needs = append(needs, "a "+MS(ordering.StallMS)+" stall")
	}
	if ordering.Assumes.Rare() {
		needs = append(needs, "a rare assumption")
	} else if len(ordering.Assumes) > 0 {
		needs = append(needs, "an assumption")
	}
	return List(needs)
}
