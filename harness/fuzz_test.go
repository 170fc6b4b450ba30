package harness

import (
	"context"
	"errors"
	"os"
	"testing"

	"evbench/drivers/drivertest"
	"evbench/results"
	"evbench/runtimes"
)

// onAdvance is a Progress that calls a function for each program.
type onAdvance func()

func (onAdvance) Begin(int)     {}
func (onAdvance) Notice(string) {}
func (f onAdvance) Advance(int) { f() }

func fuzzTarget(t *testing.T, kind runtimes.Kind) Target {
	target, err := FindTarget(t.Context(), string(kind)+"="+drivertest.Runtime(t, kind).Path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func fuzz(ctx context.Context, t *testing.T, target Target, programs int, progress onAdvance) (summary FuzzSummary, findings []Finding) {
	summary, err := Fuzz(ctx, target, FuzzOptions{Seed: 1, Programs: programs, Progress: progress, Found: func(f Finding) error {
		findings = append(findings, f)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	return summary, findings
}

func TestFuzzAgrees(t *testing.T) {
	for kind, programs := range map[runtimes.Kind]int{runtimes.Node: 40, runtimes.Chrome: 100} {
		t.Run(string(kind), func(t *testing.T) {
			summary, findings := fuzz(t.Context(), t, fuzzTarget(t, kind), programs, func() {})
			if summary.Programs != programs || summary.Status() != results.Passed {
				t.Errorf("%+v\n%v", summary, findings)
			}
		})
	}
}

func TestFuzzAgreesUnderStress(t *testing.T) {
	summary, err := Fuzz(t.Context(), fuzzTarget(t, runtimes.Node), FuzzOptions{Seed: 1, Programs: 5, Stress: true, Progress: onAdvance(func() {}),
		Found: func(f Finding) error { return errors.New(f.Source) }})
	if err != nil || summary.Programs != 5 {
		t.Errorf("%+v, %v", summary, err)
	}
}

func TestAnInterruptedFuzzLeavesNothing(t *testing.T) {
	target, temporary := fuzzTarget(t, runtimes.Node), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	summary, _ := fuzz(ctx, t, target, 1_000_000, onAdvance(stop))
	if left, err := os.ReadDir(temporary); len(left) > 0 || err != nil || summary.Status() != results.Unjudged {
		t.Errorf("left %v, %v; %+v", left, err, summary)
	}
}

func TestFuzzStatus(t *testing.T) {
	for want, all := range map[results.Status][]map[FindingKind]int{
		results.Passed:   {{}, {NotJudged: 19}, {Unlisted: 500}},
		results.Unjudged: {{NotJudged: 20}},
		results.Failed:   {{Disagreement: 1}, {Disagreement: 1, NotJudged: 500}},
	} {
		for _, counts := range all {
			if got := (FuzzSummary{Programs: 1000, Counts: counts}).Status(); got != want {
				t.Errorf("%v: status %d, want %d", counts, got, want)
			}
		}
	}
}
