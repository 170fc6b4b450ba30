package results

import (
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestStatus(t *testing.T) {
	delay := func(verdict Verdict) []Delay { return []Delay{{}, {Measured: &Measured{Verdict: verdict}}} }
	for name, test := range map[string]struct {
		file File
		want Status
	}{
		"nothing":                {File{}, Passed},
		"a prediction":           {File{Results: []Result{{}}}, Passed},
		"a skipped runtime":      {File{Skipped: []string{"bun"}}, Passed},
		"a noisy delay":          {File{Results: []Result{{Verdict: Agrees, Delays: delay(Inconclusive)}}}, Passed},
		"a claim that holds":     {File{Results: []Result{{Claims: []Claim{{Standing: Holds}}}}}, Passed},
		"a disagreement":         {File{Results: []Result{{Verdict: Disagrees}}}, Failed},
		"a wrong delay":          {File{Results: []Result{{Verdict: Agrees, Delays: delay(Disagrees)}}}, Failed},
		"a broken claim":         {File{Results: []Result{{Verdict: Unmodelled, Claims: []Claim{{Standing: Broken}, {Standing: Unproven}}}}}, Failed},
		"an unproven claim":      {File{Results: []Result{{Verdict: Agrees, Claims: []Claim{{Standing: Unproven}}}}}, Unjudged},
		"unmodelled":             {File{Results: []Result{{Verdict: Unmodelled}}}, Unjudged},
		"inconclusive":           {File{Results: []Result{{Verdict: Inconclusive}, {Verdict: Agrees}}}, Unjudged},
		"partial":                {File{Partial: "interrupted"}, Unjudged},
		"partial with a failure": {File{Partial: "interrupted", Results: []Result{{Verdict: Disagrees}}}, Failed},
		"an error and a failure": {File{Results: []Result{{Error: "no file"}, {Verdict: Disagrees}}}, Errored},
	} {
		if got := test.file.Status(); got != test.want {
			t.Errorf("%s: status %d, want %d", name, got, test.want)
		}
	}
}

func TestKey(t *testing.T) {
	took := Ordering{Lines: []string{"a", "7 then 9 ms"}, Variable: []Span{{Line: 1, From: 7, To: 8}, {Line: 1, From: 0, To: 1}}}
	slower := Ordering{Lines: []string{"a", "10 then 204 ms"}, Variable: []Span{{Line: 1, From: 0, To: 2}, {Line: 1, From: 8, To: 11}}}
	if took.Key() != slower.Key() {
		t.Error("a measurement changes the key")
	}
	distinct := []Ordering{
		took, {Lines: took.Lines}, {Lines: took.Lines, Variable: took.Variable, Exit: 1}, {Lines: []string{"a", " then  ms"}},
		{}, {Lines: []string{""}}, {Lines: []string{"a", "b"}}, {Lines: []string{"b", "a"}}, {Lines: []string{"a 1:b"}},
	}
	for i, a := range distinct {
		for _, b := range distinct[:i] {
			if a.Key() == b.Key() {
				t.Errorf("%+v and %+v share a key", a, b)
			}
		}
	}
}

func TestMergeRemembersEachRun(t *testing.T) {
	on := func(os, partial string) File {
		return File{Partial: partial, Skipped: []string{"bun"}, Runs: []Run{{OS: os}}, Results: []Result{{Program: os, Runtime: &Runtime{}}}}
	}
	prediction := File{Results: []Result{{Program: "predicted"}}}
	merged := Merge(on("linux", ""), prediction, Merge(on("darwin", "interrupted"), on("windows", "interrupted")))
	var runs []int
	for _, result := range merged.Results {
		runs = append(runs, merged.RunNumber(result))
	}
	if !slices.Equal(runs, []int{1, 0, 2, 3}) || merged.Runs[2].OS != "windows" {
		t.Errorf("the results point to runs %v of %+v", runs, merged.Runs)
	}
	if merged.Partial != "interrupted" || !slices.Equal(merged.Skipped, []string{"bun"}) {
		t.Errorf("partial %q, skipped %q", merged.Partial, merged.Skipped)
	}
}

func TestSpansSurviveInvalidUTF8(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := string(rapid.SliceOf(rapid.Byte()).Draw(t, "before")), string(rapid.SliceOf(rapid.Byte()).Draw(t, "after"))
		span := Span{Line: 1, From: len(before), To: len(before) + 3}
		file := File{Results: []Result{{Program: "a.js", Orderings: []Ordering{{Lines: []string{after, before + "105" + after}, Variable: []Span{span}}}}}}
		data, err := json.Marshal(file.Storable())
		if err != nil {
			t.Fatal(err)
		}
		loaded, fault := parse(data)
		if fault != nil {
			t.Fatal(fault.message)
		}
		ordering := loaded.Results[0].Orderings[0]
		if got := ordering.Lines[1][ordering.Variable[0].From:ordering.Variable[0].To]; got != "105" {
			t.Fatalf("the span now covers %q", got)
		}
		if file.Results[0].Orderings[0].Variable[0] != span {
			t.Fatal("Storable changed its receiver")
		}
	})
}
