package node

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"

	"evbench/timeline"
)

// A continuation is what followed a thread-pool request in an earlier attempt. Such
// requests have no marks, so a schedule cannot say when they should end.
type continuation struct {
	// Noticed is false of a request that only led to another.
	Noticed bool `json:"noticed"`
	// Text is the first that was printed, and Marks how many came before that.
	Text  string `json:"text"`
	Marks int    `json:"marks"`
	// Arms is the kind that the first mark armed, if it did.
	Arms timeline.Kind `json:"arms"`
	// From is the first step after the main script.
	From int `json:"from"`
}

// continuations are keyed by the names that js/requests.js gives to requests.
type continuations map[string]continuation

// positions places each request among the steps: by its text if it printed any, and
// otherwise at one of the places where it could be, which varies with the attempt.
func (c continuations) positions(steps []step, attempt int) map[string]float64 {
	const mostGuesses = 100
	random := rand.New(rand.NewPCG(uint64(attempt), 0))
	prints := indexPrints(steps)
	positions := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		if at, found := prints.take(c[name].Text); found {
			positions[name] = float64(at - c[name].Marks)
		} else if c[name].Noticed && len(positions) < mostGuesses {
			if places := c[name].places(steps); len(places) > 0 {
				positions[name] = float64(places[random.IntN(len(places))])
				if c[name].Arms == "" {
					positions[name] -= 0.1 + 0.8*random.Float64()
				}
			}
		}
	}
	return positions
}

// places lists the steps outside any callback that the request could lead to, or come just before.
func (c continuation) places(steps []step) []int {
	var places []int
	inside := false
	for i, s := range steps {
		fits := s.Op == "arm" && s.Kind == c.Arms || s.Op == "enter" && c.Arms == ""
		if fits && !inside && i >= c.From {
			places = append(places, i)
		}
		inside = s.Op == "enter" || inside && s.Op != "leave"
	}
	if c.Arms == "" {
		// What is printed after the last callback may come from an 'exit' listener.
		end := len(steps)
		for end > c.From && steps[end-1].Op == "print" {
			end--
		}
		places = append(places, end)
	}
	return places
}

// A printIndex finds steps by their text, or else by their text without its numbers.
type printIndex struct {
	exact, loose map[string][]int
	digits       *regexp.Regexp
}

func indexPrints(steps []step) printIndex {
	index := printIndex{map[string][]int{}, map[string][]int{}, regexp.MustCompile(`[\d.]+`)}
	for i, s := range steps {
		if s.Op == "print" {
			shape := index.digits.ReplaceAllString(s.Text, "0")
			index.exact[s.Text], index.loose[shape] = append(index.exact[s.Text], i), append(index.loose[shape], i)
		}
	}
	return index
}

// take hands out equal texts in order.
func (index printIndex) take(text string) (int, bool) {
	places, key := index.exact, firstLine(text)
	if places[key] == nil {
		places, key = index.loose, index.digits.ReplaceAllString(key, "0")
	}
	if text == "" || len(places[key]) == 0 {
		return 0, false
	}
	first := places[key][0]
	places[key] = places[key][1:]
	return first, true
}
