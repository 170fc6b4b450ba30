package hunt

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"evbench/drivers/delay"
	"evbench/results"
	"evbench/timeline"
)

func TestMinimizeLeavesExactlyWhatIsNeeded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfNDistinct(rapid.Int(), 1, 60, rapid.ID).Draw(t, "items")
		needed := rapid.SliceOfNDistinct(rapid.SampledFrom(items), 1, min(3, len(items)), rapid.ID).Draw(t, "needed")
		minimize(func() []int { return items }, func(part []int) bool {
			fails := !slices.ContainsFunc(needed, func(n int) bool { return !slices.Contains(part, n) })
			if fails {
				items = part
			}
			return fails
		})
		if !slices.Equal(slices.Sorted(slices.Values(items)), slices.Sorted(slices.Values(needed))) {
			t.Errorf("left %v", items)
		}
	})
}

func TestFisher(t *testing.T) {
	// Of the C(8,4) = 70 ways to pick four cups in Fisher's tea tasting, 17 get at least three right.
	if got := fisher(results.Tally{Failed: 3, Of: 4}, results.Tally{Failed: 1, Of: 4}); math.Abs(got-17.0/70) > 1e-9 {
		t.Error(got)
	}
}

func TestFailingTestsAreNamedInEachRunnersWords(t *testing.T) {
	for output, want := range map[string]string{
		"    not ok 1 - saves twice\n      ---\nnot ok 2 - store\nnot ok 3 - later # TODO\n":   "saves twice|store",
		"\x1b[31m✖ saves twice \x1b[90m(1.2ms)\x1b[39m\n✖ failing tests:\n":                    "saves twice",
		"  ● Console\n\n    log\n  ● store › saves twice\n\n    EEXIST":                        "store › saves twice",
		" FAIL  a.test.ts > store > saves twice\r\nAssertionError":                             "store > saves twice",
		"    1) saves twice\n\n  1 failing\n\n  1) store\n       saves twice:\n     Error: no": "store saves twice",
		"Error: done() called multiple times in test <polls> (of root suite)":                  "polls",
		"ok 1 - fine\n  ✔ fine\n": "",
	} {
		if got := strings.Join(failingTests(output), "|"); got != want {
			t.Errorf("%q names %q, want %q", output, got, want)
		}
	}
}

// A tracer builds a trace of one thread.
type tracer struct {
	delay.Trace
	thread delay.Thread
}

func (r *tracer) add(what string, begun, ran float64, cause *delay.Operation, facts delay.Facts) *delay.Operation {
	o := &delay.Operation{Thread: &r.thread, Cause: cause, Begun: begun, Ran: ran, Facts: facts}
	o.What, o.Nth, o.Chain = what, 1, o
	o.Place = timeline.Place{File: "a.js", Line: len(r.Operations) + 1}
	r.Operations = append(r.Operations, o)
	return o
}

func TestOnlyUnorderedUsesOfAChangedPathConflict(t *testing.T) {
	var r tracer
	reads, changes := delay.Facts{Paths: []string{"/d/f"}}, delay.Facts{Paths: []string{"/d/f"}, Changes: true}
	look := r.add("fs.stat", 1, 2, nil, reads)
	create := r.add("fs.open", 3, 4, look, changes)
	other := r.add("fs.stat", 1, 5, nil, reads)
	list := r.add("fs.readdir", 1, 6, nil, delay.Facts{Paths: []string{"/d"}})
	r.add("fs.stat", 1, 7, nil, delay.Facts{Paths: []string{"/d"}})
	if got := conflictsIn(r.Trace); !slices.Equal(got, []conflict{{create, other, true}, {create, list, false}}) {
		t.Errorf("%+v", got)
	}
}

func TestAStallReachesATimeoutOnlyIfTheWorkWasInTime(t *testing.T) {
	var r tracer
	sleep, timeout := r.add("setTimeout", 1, 51, nil, delay.Facts{MS: 50}), r.add("setTimeout", 1, 0, nil, delay.Facts{MS: 120})
	read := r.add("fs.stat", 52, 53, sleep, delay.Facts{})
	timeout.Cleared, timeout.ClearedBy = 54, read
	if stalls := stallsOf(sleep, r.Operations); len(stalls) > 0 {
		t.Error("a stall would use up the time for the read")
	}
	timeout.ClearedBy = sleep
	if stalls := stallsOf(sleep, r.Operations); len(stalls) != 1 || stalls[0].until != timeout {
		t.Errorf("%+v", stalls)
	}
}

func TestAnExpiredDeadlineIsAHangOnlyIfTheTestHadTimeToSpare(t *testing.T) {
	run := func(cleared, ran, heldMS float64) *delay.Run {
		var r tracer
		deadline := r.add("setTimeout", 1, ran, nil, delay.Facts{MS: 2000})
		deadline.ByRunner, deadline.Cleared = true, cleared
		r.Delays = []*delay.Delay{{Operation: r.add("fs.stat", 2, 3+heldMS, nil, delay.Facts{}), From: 3, To: 3 + heldMS}}
		return &delay.Run{Trace: r.Trace, Wall: time.Second, Output: "Timeout of 2000ms exceeded"}
	}
	for needs, overran := range map[float64]bool{100: false, 1500: true} {
		passing := run(needs, 0, 0)
		passing.Output = ""
		if got := newBaseline(passing, 0).overran(run(0, 2001, 400)); got != overran {
			t.Errorf("a test that needs %g of 2000 ms: overran is %v", needs, got)
		}
	}
}

func TestABadReplayIsRefusedWithItsCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), ReplayName)
	for text, want := range map[string]string{
		"{\n\"replay_schema\": 1,\n!}":        "replay.json:3: ",
		`{"schema": 1, "results": []}`:        "is not a replay",
		`{"replay_schema": 2}`:                "newer evbench",
		`{"replay_schema": 1, "holds": [{}]}`: "each with an operation",
		`{"replay_schema": 1, "holds": 3}`:    "is damaged",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadReplay(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
