package compare

import (
	"fmt"
	"regexp"
	"strings"

	"evbench/results"
)

// Pair matches the items of two lists. Each key is tried in turn on those still unmatched, and pairs in order the
// items that share it, if both lists have as many. The result gives, for an index in items, the index in baseline.
func Pair[T any](baseline, items []T, keys ...func(T) string) map[int]int {
	pairs, taken := map[int]int{}, map[int]bool{}
	for _, key := range keys {
		theirs, ours := map[string][]int{}, map[string][]int{}
		for i, item := range baseline {
			if !taken[i] {
				theirs[key(item)] = append(theirs[key(item)], i)
			}
		}
		for i, item := range items {
			if _, paired := pairs[i]; !paired {
				ours[key(item)] = append(ours[key(item)], i)
			}
		}
		for shared, indexes := range ours {
			for n := 0; n < len(indexes) && len(indexes) == len(theirs[shared]); n++ {
				pairs[indexes[n]], taken[theirs[shared][n]] = theirs[shared][n], true
			}
		}
	}
	return pairs
}

// A wait is a delay with the text of its line.
type wait struct {
	results.Delay
	text string
	// parts indexes the delays that it stands for, which are several for an interval whose firings are split.
	parts []int
}

func waitsOf(result results.Result) []wait {
	source := strings.Split(result.Source, "\n")
	var waits []wait
	for i, delay := range result.Delays {
		if last := len(waits) - 1; delay.Firings.From > 1 && last >= 0 && waits[last].Place == delay.Place {
			waits[last].parts = append(waits[last].parts, i)
			continue
		}
		added := wait{delay, delay.Printed, []int{i}}
		if line := delay.MainLine(); line > 0 && line <= len(source) {
			added.text = strings.Join(strings.Fields(source[line-1]), "")
		}
		waits = append(waits, added)
	}
	return waits
}

// PairDelays matches the delays of two versions of a program, by what their lines say before where they stand.
func PairDelays(baseline, result results.Result) map[int]int {
	number := regexp.MustCompile(`[\d._]+`)
	by := func(part func(wait) string) func(wait) string {
		return func(w wait) string { return fmt.Sprintf("%q %q %s", w.Kind, w.File, part(w)) }
	}
	theirs, ours := waitsOf(baseline), waitsOf(result)
	paired := Pair(theirs, ours,
		by(func(w wait) string { return fmt.Sprint(w.AskedMS, " ", w.text) }),
		by(func(w wait) string { return fmt.Sprint(w.Line, w.AskedMS, " ", w.text) }),
		by(func(w wait) string { return w.text }),
		by(func(w wait) string { return number.ReplaceAllString(w.text, "0") }),
		by(func(w wait) string { return fmt.Sprint(w.AskedMS) }),
		by(func(wait) string { return "" }),
	)
	pairs := map[int]int{}
	for own, other := range paired {
		for _, i := range ours[own].parts {
			for _, j := range theirs[other].parts {
				if baseline.Delays[j].Firings.Include(max(result.Delays[i].Firings.From, 1)) {
					pairs[i] = j
				}
			}
		}
	}
	return pairs
}
