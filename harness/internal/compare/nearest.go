package compare

import (
	"math"

	"evbench/results"
)

// nearestKeeping numbers the model's ordering that keeps a claim and is most like its counter-example, or gives 0.
func nearestKeeping(orderings []results.Ordering, against results.Ordering, keeps func(int, results.Ordering) bool) (number int) {
	least, masked := math.MaxInt, against.Masked()
	for i, o := range orderings {
		if d := displacement(masked, o.Masked()); d < least && (o.Predicted || o.Explained) && keeps(i, o) {
			number, least = i+1, d
		}
	}
	return number
}

// displacement adds up how far each line has moved between two outputs. A line that only one has counts as moved past all.
func displacement(a, b []string) (sum int) {
	places := map[string][]int{}
	for i, line := range b {
		places[line] = append(places[line], i)
	}
	matched := 0
	for i, line := range a {
		if at := places[line]; len(at) > 0 {
			sum, places[line], matched = sum+max(i-at[0], at[0]-i), at[1:], matched+1
		}
	}
	return sum + (len(a)+len(b)-2*matched)*max(len(a), len(b))
}
