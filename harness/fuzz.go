package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"evbench/drivers"
	"evbench/harness/internal/generate"
	"evbench/results"
	"evbench/runtimes"
)

const (
	// maxUnjudgedPercent is the share of programs not judged at which a run no longer passes.
	maxUnjudgedPercent = 2
	// findingsKept bounds the findings of one kind that are shrunk and reported. The rest are counted.
	findingsKept = 5
	// programsPerCore are under way at once, to fill the time that trials spend waiting.
	programsPerCore = 3
)

// FuzzOptions are the options of a fuzzing run.
type FuzzOptions struct {
	Seed     uint64
	Programs int
	// Shrink cuts each finding down, which takes a few seconds.
	Shrink bool
	// Stress adds trials with random stalls, which show in minutes what a busy machine shows in days.
	Stress bool
	// Found hears of each finding that is kept, one at a time. Its error ends the run.
	Found    func(Finding) error
	Progress Progress
}

// A FindingKind is what became of a generated program.
type FindingKind string

// The kinds. A program that simply agrees has none.
const (
	// Disagreement is a trial that the model cannot follow, or a timer that fired early.
	Disagreement FindingKind = "disagreement"
	// Unlisted is a trial that the model follows, although its search does not list it at the stall that the trial shows.
	Unlisted FindingKind = "unlisted"
	// NotJudged is a program that is unmodelled or reached a limit.
	NotJudged FindingKind = "not-judged"
)

// A Finding is a generated program that did not simply agree.
type Finding struct {
	Kind   FindingKind
	Reason string
	// FileName names the kind, the runtime, the seed and the program's number.
	FileName string
	// Source is the program, with what was seen in a comment at its end.
	Source string
}

// A FuzzSummary counts the programs that were finished.
type FuzzSummary struct {
	Programs int
	Counts   map[FindingKind]int
	Elapsed  time.Duration
	// Interrupted says that fewer programs were finished than asked for.
	Interrupted bool
}

// Status fails a disagreement, and does not pass a run that judged too little.
func (s FuzzSummary) Status() results.Status {
	switch {
	case s.Counts[Disagreement] > 0:
		return results.Failed
	case s.Interrupted, 100*s.Counts[NotJudged] >= maxUnjudgedPercent*s.Programs:
		return results.Unjudged
	}
	return results.Passed
}

// A fuzzer is one target under test.
type fuzzer struct {
	Target
	options   FuzzOptions
	driver    drivers.Driver
	workspace string

	mutex   sync.Mutex
	summary FuzzSummary
}

// Fuzz runs generated programs in a model and in its real runtime, and shrinks those on which they differ.
func Fuzz(ctx context.Context, target Target, options FuzzOptions) (summary FuzzSummary, err error) {
	started := time.Now()
	f := &fuzzer{Target: target, options: options, summary: FuzzSummary{Counts: map[FindingKind]int{}}}
	f.workspace, err = os.MkdirTemp("", "evbench-fuzz-")
	if err != nil {
		return summary, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(f.workspace)) }()
	f.driver, err = target.Open(ctx, nil)
	if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, f.driver.Close()) }()

	generator := f.generator()
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(programsPerCore * runtime.GOMAXPROCS(0))
	for number := 1; number <= options.Programs && running.Err() == nil; number++ {
		group.Go(func() error { return f.test(running, generator.Program(options.Seed, number), number) })
	}
	err = group.Wait()
	if ctx.Err() != nil {
		err = nil
	}
	f.summary.Elapsed, f.summary.Interrupted = time.Since(started), f.summary.Programs < options.Programs
	return f.summary, err
}

func (f *fuzzer) generator() generate.Generator {
	if f.Model.Family() == runtimes.Chrome {
		return generate.ForChrome()
	}
	return generate.ForNode(f.Model.Major())
}

func (f *fuzzer) test(ctx context.Context, program generate.Program, number int) error {
	seen, err := f.examine(ctx, program, 1)
	if err != nil {
		return fmt.Errorf("program %d of seed %d in %s: %w", number, f.options.Seed, f.Kind, err)
	}
	if !f.count(seen.kind) {
		return nil
	}
	if f.options.Shrink && seen.kind != NotJudged {
		program, seen = f.shrink(ctx, program, seen)
	}
	origin := fmt.Sprintf("Program %d of seed %d, in %s %s under the model %s.", number, f.options.Seed, f.Kind, f.Version, f.Model)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.options.Found(Finding{
		Kind: seen.kind, Reason: seen.reason, Source: program.Source() + seen.comment(origin),
		FileName: fmt.Sprintf("%s-%s-%s-seed-%d-program-%d%s", seen.kind, f.Kind, f.Version, f.options.Seed, number, program.Extension()),
	})
}

// count adds a finished program, and reports whether it is a finding to keep.
func (f *fuzzer) count(kind FindingKind) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.options.Progress.Advance(1)
	f.summary.Programs++
	if kind == "" {
		return false
	}
	f.summary.Counts[kind]++
	return f.summary.Counts[kind] <= findingsKept
}

// shrink gives each step several rounds of trials, as the finding may rest on a race. Cut short, it returns the best so far.
func (f *fuzzer) shrink(ctx context.Context, program generate.Program, seen sighting) (generate.Program, sighting) {
	const rounds = 4
	shrunk := generate.Shrink(program, func(candidate generate.Program) bool {
		again, err := f.examine(ctx, candidate, rounds)
		if err != nil || again.kind != seen.kind {
			return false
		}
		seen = again
		return true
	})
	return shrunk, seen
}
