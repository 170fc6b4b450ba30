package chrome

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"evbench/drivers"
)

func TestRunawayProgramEndsItsJobOnly(t *testing.T) {
	const brief = 200 * time.Millisecond
	for _, test := range []struct {
		name, source string
		timeout      time.Duration
		ending       drivers.Ending
	}{
		{"endless loop", `setTimeout(console.log, 0, 'never'); for (;;);`, brief, drivers.TimedOut},
		{"endless microtasks", `(function again() { Promise.resolve().then(again) })()`, brief, drivers.TimedOut},
		{"endless interval", `setInterval(() => {}, 5)`, brief, drivers.TimedOut},
		{"runaway regex", `/(a+)+b/.test('a'.repeat(60))`, brief, drivers.TimedOut},
		{"flood", `for (const line = '字'.repeat(999); ;) console.log(line)`, patience, drivers.Flooded},
		{"memory hog", `for (const kept = []; ;) kept.push(new Array(1e7).fill(0.5))`, patience, drivers.Crashed},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			job := drivers.Job{Program: save(t, "a.js", "console.log('first');"+test.source), Trials: 5, Timeout: test.timeout}
			trials := runJob(t, job)
			// On a busy machine the page's load can use up a brief timeout.
			for len(trials[0].Lines) == 0 && job.Timeout < patience/4 {
				job.Timeout *= 4
				trials = runJob(t, job)
			}
			trial := trials[0]
			if len(trials) != 1 || trial.Ending != test.ending || len(trial.Lines) == 0 || trial.Lines[0] != "first" {
				t.Fatalf("%d trials, ending %d, %d lines", len(trials), trial.Ending, len(trial.Lines))
			}
			if test.ending != drivers.Flooded && len(trial.Lines) > 1 {
				t.Errorf("printed %q", trial.Lines)
			}
			wantLines(t, runOnce(t, save(t, "b.js", "console.log('next')")), "next")
		})
	}
}

func TestStartThatHangsIsNoCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := within(time.Millisecond, cancel, func() error {
		<-ctx.Done()
		return ctx.Err()
	})
	if err == nil || errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("got %v", err)
	}
}

func TestRecordIsBounded(t *testing.T) {
	trial := runOnce(t, save(t, "a.js", `for (let i = 0; i < 1e6; i++) Math.random(); console.log('end')`))
	wantLines(t, trial, "end")
	if !trial.Truncated || len(trial.Draws) != drivers.MaxDraws {
		t.Errorf("truncated is %v with %d draws", trial.Truncated, len(trial.Draws))
	}
}
