package reports

import (
	"fmt"
	"strings"
	"testing"

	"evbench/results"
)

func written(t *testing.T, format Format, all ...results.Result) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, results.File{Results: all}, Style{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdownFitsAJobSummaryAndSaysWhatItLeftOut(t *testing.T) {
	all := make([]results.Result, 700)
	for i := range all {
		all[i] = results.Result{Program: fmt.Sprintf("%s/%d.js", strings.Repeat("目录", 80), i), Model: "node@20", Complete: true}
		all[i].Orderings = []results.Ordering{{Predicted: true, Lines: strings.Split(strings.Repeat(strings.Repeat("行", 90)+" ", 8), " ")}}
	}
	all[699].Claims = []results.Claim{{Text: "the last one's claim", Standing: results.Broken}}
	page := written(t, Markdown, all...)
	if len(page) > 1<<20 || len(page) < 900_000 {
		t.Errorf("%d bytes", len(page))
	}
	left := fmt.Sprintf("the details of %d more programs, of which 0 did not pass", len(all)-strings.Count(page, "\nResult: "))
	for _, want := range []string{"the last one's claim", left, "the rows of "} {
		if !strings.Contains(page, want) {
			t.Errorf("it lacks %q", want)
		}
	}
}

func TestJUnitNamesOutlastAPatchAndHaveOneDot(t *testing.T) {
	on := func(version string) results.Result {
		return results.Result{Program: "a.js", Model: "node@20", Verdict: results.Agrees, Runtime: &results.Runtime{Name: "node", Version: version}}
	}
	report := written(t, JUnit, on("20.9.0"))
	if !strings.Contains(report, `name="a.js" classname="evbench.node 20"`) || report != written(t, JUnit, on("20.20.2")) {
		t.Error(report)
	}
	both := written(t, JUnit, on("20.9.0"), on("20.20.2"))
	if !strings.Contains(both, `"evbench.node 20 (1)"`) || !strings.Contains(both, `"evbench.node 20 (2)"`) {
		t.Error(both)
	}
}

func TestCSVTellsExcelItsEncodingWhereThatMatters(t *testing.T) {
	for line, start := range map[string]string{"定时器": "\uFEFFprogram,", "timer": "program,"} {
		table := written(t, CSV, results.Result{Program: "a.js", Orderings: []results.Ordering{{Lines: []string{line}}}})
		if !strings.HasPrefix(table, start) || !strings.Contains(table, line) {
			t.Errorf("%q", table)
		}
	}
}
