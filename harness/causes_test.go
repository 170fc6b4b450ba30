package harness

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"evbench/programs"
	"evbench/results"
)

// causesOf predicts a program, and gives each race with the lines that scheduled its two callbacks.
func causesOf(t *testing.T, source string) (result results.Result, lines [][2]int) {
	options := DefaultOptions()
	options.Models, options.Traced = []string{"node@20"}, func(number int, _ bool) bool { return number <= 6 }
	file, err := Predict(t.Context(), []programs.Input{programs.FromText("a.js", "a.js", source)}, options)
	if err != nil || file.Results[0].Error != "" {
		t.Fatal(err, file.Results)
	}
	result = file.Results[0]
	for _, race := range result.Races {
		first, second := result.Orderings[race.First-1].Trace.Steps[race.FirstStep-1], result.Orderings[race.Second-1].Trace.Steps[race.SecondStep-1]
		lines = append(lines, [2]int{min(first.Line, second.Line), max(first.Line, second.Line)})
	}
	return result, lines
}

// Each line of a generated program schedules one callback, and what that touches is known. Swapping
// two can change the output only if one writes what the other reads or writes.
func TestOnlyCallbacksThatConflictAreNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	sources := []string{"fs.stat('.', %s)", "setImmediate(%s)", "setTimeout(%s, 0)", "setTimeout(%s, 3)", "setTimeout(%s, 6)"}
	bodies := []struct{ code, reads, writes string }{
		{"", "", ""}, {"", "", ""}, {"a = true", "", "a"}, {"b = true", "", "b"}, {"console.log(a)", "a", "o"}, {"console.log('b', b)", "b", "o"},
	}
	random, races := rand.New(rand.NewPCG(1, 1)), 0
	for range 40 {
		source, touched := "const fs = require('fs'); let a = false, b = false;\n", map[int]int{}
		for line := 2; line <= 5; line++ {
			touched[line] = random.IntN(len(bodies))
			source += fmt.Sprintf(sources[random.IntN(len(sources))]+";\n", "() => { "+bodies[touched[line]].code+" }")
		}
		_, named := causesOf(t, source)
		for _, pair := range named {
			races++
			x, y := bodies[touched[pair[0]]], bodies[touched[pair[1]]]
			if x.writes == "" || y.writes == "" || x.writes != y.reads && y.writes != x.reads && (x.writes != "o" || y.writes != "o") {
				t.Errorf("lines %v are named, but cannot change the output of:\n%s", pair, source)
			}
		}
	}
	if races < 20 {
		t.Errorf("only %d races were checked", races)
	}
}

func TestABrokenClaimIsSetAgainstTheNearestOrderingThatKeepsIt(t *testing.T) {
	result, named := causesOf(t, `// evbench: always "a" before "timer"
		for (const name of 'abc') require('fs').stat('.', () => console.log(name));
		setTimeout(() => console.log('timer'), 2);`)
	claim := result.Claims[0]
	broken, kept := result.Orderings[claim.Ordering-1].Lines, slices.Clone(result.Orderings[claim.Nearest-1].Lines)
	at := slices.Index(kept, "a")
	kept[at], kept[at+1] = kept[at+1], kept[at]
	if !slices.Equal(broken, kept) || named[0] != [2]int{2, 3} {
		t.Errorf("set %q against %q, and named lines %v", broken, result.Orderings[claim.Nearest-1].Lines, named[0])
	}
}
