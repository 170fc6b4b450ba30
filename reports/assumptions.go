package reports

import (
	"fmt"
	"slices"
	"strconv"

	"evbench/reports/display"
	"evbench/results"
)

// assumptionRemarks names each assumption once, with the orderings that make it.
func (s side) assumptionRemarks() (remarks []remark) {
	const listed = 6
	var all results.Assumptions
	numbers := map[results.Assumption][]string{}
	for i, ordering := range s.Orderings {
		for _, assumption := range ordering.Assumes {
			if !slices.Contains(all, assumption) {
				all = append(all, assumption)
			}
			numbers[assumption] = append(numbers[assumption], strconv.Itoa(i+1))
		}
	}
	for _, assumption := range all {
		which := numbers[assumption]
		subject := "Ordering " + which[0] + " assumes"
		if len(which) > listed {
			which = append(which[:listed-1], fmt.Sprintf("%d more", len(which)-listed+1))
		}
		if len(which) > 1 {
			subject = "Orderings " + display.List(which) + " assume"
		}
		sentence := assumption.Text + ". Real runs often do that."
		if assumption.Rare {
			sentence = assumption.Text + ". That is rare, so it breaks no claim until a trial shows it."
		}
		remarks = append(remarks, remarkOf(display.Faint, subject, sentence))
	}
	return remarks
}
