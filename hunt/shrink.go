package hunt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"evbench/drivers/delay"
	"evbench/results"
)

const (
	// recurrenceTries is how often a failure is given to happen again before it is let go.
	recurrenceTries = 3
	// mostShrinkingRuns ends the shrinking of a failure that needs many delays.
	mostShrinkingRuns = 60
)

// A finding is a failure as it is being shrunk and explained.
type finding struct {
	*failure
	// races has one entry for each hold, once the overtakers have been looked for.
	races    []race
	replayed results.Tally
}

// shrink cuts a finding down until no hold can be left out. It reports whether the failure ever happened again.
func (h *hunter) shrink(ctx context.Context, found *finding) (recurs bool, err error) {
	runs := 0
	// fails adopts the failure that some holds bring about.
	fails := func(holds []delay.Hold) bool {
		runs++
		if err != nil || runs > mostShrinkingRuns {
			return false
		}
		var again *failure
		again, err = h.retry(ctx, fmt.Sprintf("shrinking %d delays", len(found.plan.Holds)), found.failure, holds)
		if again == nil || len(again.plan.Holds) == 0 {
			return false
		}
		found.failure, recurs = again, true
		return true
	}
	suspects := bySuspicion(found.failure)
	if len(suspects) > 2 {
		fails(suspects[:1])
	}
	for try := 0; try < recurrenceTries && !recurs && len(suspects) > 0; try++ {
		fails(suspects)
	}
	if recurs {
		minimize(func() []delay.Hold { return bySuspicion(found.failure) }, fails)
	}
	return recurs, err
}

// minimize is Zeller and Hildebrandt's ddmin. When fails accepts a part, current gives that part or less.
func minimize[T any](current func() []T, fails func([]T) bool) {
	for parts := 2; len(current()) > 1; {
		items := current()
		chunks := slices.Collect(slices.Chunk(items, (len(items)+parts-1)/parts))
		withoutChunk := func(i int) bool { return fails(slices.Concat(slices.Delete(slices.Clone(chunks), i, i+1)...)) }
		reduced := slices.ContainsFunc(chunks, fails)
		if reduced {
			parts = 2
		}
		for i := len(chunks) - 1; i >= 0 && !reduced && len(chunks) > 2; i-- {
			reduced = withoutChunk(i)
			if reduced {
				parts = max(parts-1, 2)
			}
		}
		if !reduced {
			if len(chunks) == len(items) {
				return
			}
			parts = min(2*parts, len(items))
		}
	}
}

// bySuspicion puts first the holds near a line that the failure's stack names, and then those that something overtook.
func bySuspicion(f *failure) []delay.Hold {
	ran := finished(f.run.Trace)
	conflicting := map[*delay.Operation]bool{}
	for _, pair := range conflictsIn(f.run.Trace) {
		conflicting[pair.second] = true
	}
	blamed := blamedLines(f.output)
	scores := map[delay.Hold]int{}
	for _, d := range f.run.Delays {
		score := 0
		for _, sign := range []bool{isNear(d.Operation, blamed), conflicting[d.Operation], stallsThread(d.Hold) || len(ranDuring(d, ran)) > 0} {
			if score *= 2; sign {
				score++
			}
		}
		scores[d.Hold] = max(scores[d.Hold], score)
	}
	holds := slices.Clone(f.plan.Holds)
	slices.SortStableFunc(holds, func(a, b delay.Hold) int { return cmp.Compare(scores[b], scores[a]) })
	return holds
}

// isNear reports whether the project's line behind an operation is a little before one of the lines.
func isNear(operation *delay.Operation, lines []blamedLine) bool {
	const testLength = 20
	outer := operation.Outer
	return outer.Known() && slices.ContainsFunc(lines, func(blamed blamedLine) bool {
		return strings.HasSuffix(blamed.file, outer.File) && outer.Line <= blamed.line && blamed.line <= outer.Line+testLength
	})
}
