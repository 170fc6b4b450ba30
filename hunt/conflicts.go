package hunt

import (
	"cmp"
	"path/filepath"
	"slices"

	"evbench/drivers/delay"
	"evbench/internal/lazy"
	"evbench/results"
)

// lookBack bounds how many earlier uses of a path each operation is compared with.
const lookBack = 24

// usesEntries matches the operations on a folder that bear on the files in it.
var usesEntries = lazy.Regexp(`^fs\.(mkdir|rmdir|rename|readdir)$`)

// A conflict is two operations on one path, at least one of which changes it, and neither of which led to the other.
type conflict struct {
	first, second *delay.Operation
	// samePath is false when one's path is the folder of the other's.
	samePath bool
}

// finished lists the program's operations whose callbacks ran, in that order.
func finished(trace delay.Trace) []*delay.Operation {
	operations := slices.DeleteFunc(slices.Clone(trace.Operations), func(o *delay.Operation) bool { return o.Ran == 0 || o.ByRunner })
	slices.SortStableFunc(operations, func(a, b *delay.Operation) int { return cmp.Compare(a.Ran, b.Ran) })
	return operations
}

// testStartsOf has, for each operation, when the runner last called the project in its thread.
func testStartsOf(trace delay.Trace) map[*delay.Operation]float64 {
	starts, latest := map[*delay.Operation]float64{}, map[*delay.Thread]float64{}
	for _, operation := range trace.Operations {
		if operation.StartsTest {
			latest[operation.Thread] = operation.Begun
		}
		starts[operation] = latest[operation.Thread]
	}
	return starts
}

func conflictsIn(trace delay.Trace) []conflict {
	var found []conflict
	testStarts := testStartsOf(trace)
	type byPath map[string][]*delay.Operation
	uses, folderUses, usesWithin := byPath{}, byPath{}, byPath{}
	for _, second := range finished(trace) {
		for _, path := range second.Paths {
			found = appendConflicts(found, uses[path], second, true, testStarts[second])
			found = appendConflicts(found, folderUses[filepath.Dir(path)], second, false, testStarts[second])
			if usesEntries().MatchString(second.What) {
				found = appendConflicts(found, usesWithin[path], second, false, testStarts[second])
			}
		}
		for _, path := range second.Paths {
			uses[path] = append(uses[path], second)
			if usesEntries().MatchString(second.What) {
				folderUses[path] = append(folderUses[path], second)
			}
			usesWithin[filepath.Dir(path)] = append(usesWithin[filepath.Dir(path)], second)
		}
	}
	return found
}

func appendConflicts(found []conflict, earlier []*delay.Operation, second *delay.Operation, samePath bool, testStart float64) []conflict {
	ancestor := second.Cause
	for _, first := range slices.Backward(earlier[max(0, len(earlier)-lookBack):]) {
		if second.Ran-first.Ran > delay.LongestSleepMS {
			break
		}
		for ancestor != nil && ancestor.Ran > first.Ran {
			ancestor = ancestor.Cause
		}
		// A stream's writes each wait for the one before, although something else may lead to them.
		inTurn := first.Opening > 0 && first.Opening == second.Opening && first.Thread == second.Thread && first.Ran < second.Begun
		// What ended in an earlier test was most likely awaited, as one of several.
		awaited := first.Thread == second.Thread && first.Ran < testStart
		if first != ancestor && !inTurn && !awaited && (first.Changes || second.Changes) {
			found = append(found, conflict{first, second, samePath})
		}
	}
	return found
}

// coverage names operations alike in all the runs of a hunt, and counts what those runs have tried.
type coverage struct {
	// byChain says, for each site met, whether its operations are named within their chains.
	byChain       map[delay.Site]bool
	seen, delayed map[delay.Name]bool
	// orders has each conflict in the orders in which it was seen.
	orders map[[2]delay.Name]bool
}

func newCoverage() *coverage {
	return &coverage{map[delay.Site]bool{}, map[delay.Name]bool{}, map[delay.Name]bool{}, map[[2]delay.Name]bool{}}
}

func (c *coverage) name(operation *delay.Operation) delay.Name {
	if c.byChain[operation.Site] {
		return operation.ByChain()
	}
	return operation.ByCount()
}

// chooseNames counts within chains only where several pass through a site at their own pace. Elsewhere the plain count
// is the steadier: which chain goes on after a Promise.all depends on the order.
func (c *coverage) chooseNames(trace delay.Trace) {
	firsts, shared := map[delay.Site]*delay.Operation{}, map[delay.Site]bool{}
	for _, operation := range trace.Operations {
		first := cmp.Or(firsts[operation.Site], operation)
		firsts[operation.Site] = first
		if first.Chain != operation.Chain && first.Cause != operation.Cause {
			shared[operation.Site] = true
		}
	}
	for site := range firsts {
		if _, chosen := c.byChain[site]; !chosen {
			c.byChain[site] = shared[site]
		}
	}
}

func (c *coverage) add(run *delay.Run) {
	c.chooseNames(run.Trace)
	for _, operation := range finished(run.Trace) {
		c.seen[c.name(operation)] = true
	}
	for _, d := range run.Delays {
		c.seen[c.name(d.Operation)], c.delayed[c.name(d.Operation)] = true, true
	}
	for _, pair := range conflictsIn(run.Trace) {
		c.orders[[2]delay.Name{c.name(pair.first), c.name(pair.second)}] = true
	}
}

func (c *coverage) tried() results.Tried {
	reversed := 0
	for order := range c.orders {
		if c.orders[[2]delay.Name{order[1], order[0]}] {
			reversed++
		}
	}
	return results.Tried{Operations: len(c.seen), Delayed: len(c.delayed), Pairs: len(c.orders) - reversed/2, PairsReversed: reversed / 2}
}
