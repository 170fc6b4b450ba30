package lines

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMatch(t *testing.T) {
	for _, test := range []struct {
		model    string
		variable []Range
		real     string
		want     []string
	}{
		{"job 7 took 200ms", []Range{{11, 16}}, "job 7 took 1.204s", []string{"1.204s"}},
		{"job 7 took 200ms", []Range{{11, 16}}, "job 8 took 200ms", nil},
		{"job 7 took 200ms", []Range{{11, 16}}, "job 7 took long", nil},
		{"1 and 2", []Range{{0, 1}, {6, 7}}, "-3.5 and 40", []string{"-3.5", "40"}},
		{"Error: … is not a function", []Range{{7, 10}}, "Error: a.b is not a function", []string{"a.b"}},
		{"Error: … is not a function", []Range{{7, 10}}, "Error: a.b is not iterable", nil},
	} {
		parts, ok := Match(test.model, Parts(test.variable, Text), test.real)
		var got []string
		for i := 0; ok && i < len(parts); i++ {
			got = append(got, parts[i].In(test.real))
		}
		if ok != (test.want != nil) || ok && !slices.Equal(got, test.want) {
			t.Errorf("Match(%q, %q) = %q, %v; want %q", test.model, test.real, got, ok, test.want)
		}
	}
}

func TestOnlyFramesAreDropped(t *testing.T) {
	kept := []string{"Error: x", "    at home", "  at 10:30", "  code: 1"}
	frames := []string{"    at f (/a/b.js:1:2)", "    at node:internal/main:3:4 {", "      at Array.map (<anonymous>),", "    at async Promise.all (index 0)"}
	if got := WithoutFrames(slices.Concat(frames, kept)); !slices.Equal(got, kept) {
		t.Errorf("kept %q", got)
	}
}

func TestALineMatchesItselfWhicheverTokensVary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`([0-9.:-]{1,4}|ms|s| |PM|e|秒){0,12}`).Draw(t, "line")
		variable := slices.DeleteFunc(Tokens(line), func(Range) bool { return rapid.Bool().Draw(t, "fixed") })
		if _, ok := Match(line, Parts(variable, Duration), line); !ok {
			t.Fatalf("%q with %v", line, variable)
		}
	})
}
