package harness

import (
	"slices"
	"strings"
	"testing"

	"evbench/results"
	"evbench/runtimes"
	"evbench/timeline"
)

// timed is a result with one timer, which took the same time in each of ten trials.
func timed(program, runtime string, ms float64) results.Result {
	name, version, _ := strings.Cut(runtime, " ")
	trials := make([]float64, 10)
	for i := range trials {
		trials[i] = ms
	}
	return results.Result{
		Program: program, Source: "// " + program, Runtime: &results.Runtime{Name: name, Version: version}, Trials: len(trials), Verdict: results.Agrees,
		Delays: []results.Delay{{Place: timeline.Place{Line: 1}, Measured: &results.Measured{MedianMS: ms, TrialsMS: trials}}},
	}
}

func baselinesOf(file results.File) (ms []float64) {
	for _, result := range file.Results {
		if change := result.Delays[0].Change; change != nil {
			ms = append(ms, change.BaselineMS)
		} else {
			ms = append(ms, 0)
		}
	}
	return ms
}

func TestEachResultFindsItsBaseline(t *testing.T) {
	baseline := results.File{Results: []results.Result{
		timed(`src\a.js`, "node 20", 10), timed(`src\a.js`, "node 22", 20), timed(`src\a.js`, "chrome 150", 30), timed("old/b.js", "node 20", 40),
	}}
	file := results.File{Results: []results.Result{
		timed("./src/a.js", "node 22", 20), timed("./src/a.js", "chrome 156", 30), timed("./src/a.js", "bun 1", 500),
		timed("new/b.js", "node 22", 40), timed("c.js", "node 22", 500),
	}}
	CompareWithBaseline(&file, baseline, "base.json", ChangeOptions{ThresholdPercent: 10, Enforced: true})
	if got := baselinesOf(file); !slices.Equal(got, []float64{20, 30, 0, 40, 0}) || file.Status() != results.Passed {
		t.Errorf("the baselines are %v, and the status is %d", got, file.Status())
	}
	if notes := strings.Join(file.Comparison.Notes, " "); !strings.Contains(notes, "src/a.js in bun") || !strings.Contains(notes, "c.js in node") {
		t.Errorf("the notes do not name what has no match: %s", notes)
	}

	unrelated := results.File{Results: []results.Result{timed("c.js", "node 22", 500), timed("d.js", "node 22", 500)}}
	CompareWithBaseline(&unrelated, baseline, "base.json", ChangeOptions{ThresholdPercent: 10, Enforced: true})
	if unrelated.Status() != results.Unjudged {
		t.Errorf("with nothing to compare, the status is %d", unrelated.Status())
	}
}

func TestTheSecondRuntimeIsHeldAgainstTheFirst(t *testing.T) {
	for enforced, want := range map[bool]results.Status{false: results.Passed, true: results.Failed} {
		file := results.File{Results: []results.Result{timed("page.js", "chrome 156", 5), timed("a.js", "node 20", 10), timed("a.js", "chrome 156", 50)}}
		CompareRuntimes(&file, runtimes.Node, ChangeOptions{ThresholdPercent: 10, Enforced: enforced})
		if got := baselinesOf(file); !slices.Equal(got, []float64{0, 0, 10}) || file.Status() != want {
			t.Errorf("enforced %t: the baselines are %v, and the status is %d", enforced, got, file.Status())
		}
	}
}
