package hunt

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"evbench/drivers/delay"
)

// nodes are the binaries that a command has started. Each has its hooks tested, beside the search, when it is first met.
type nodes struct {
	ctx      context.Context
	versions map[string]string
	tests    sync.WaitGroup

	mutex    sync.Mutex
	problems []string
}

func newNodes(ctx context.Context) *nodes { return &nodes{ctx: ctx, versions: map[string]string{}} }

func (n *nodes) meet(run *delay.Run) {
	for _, refusal := range run.Refusals {
		n.note("Nothing could be delayed in " + refusal + ".")
	}
	for path, version := range run.Nodes {
		if n.versions[path] != "" {
			continue
		}
		n.versions[path] = version
		n.tests.Go(func() {
			switch blind, err := delay.SelfTest(n.ctx, path); {
			case n.ctx.Err() != nil:
			case err != nil:
				n.note(fmt.Sprintf("The hooks could not be tested in Node %s: %v.", version, err))
			case len(blind) > 0:
				n.note(fmt.Sprintf("In Node %s these hooks failed their own test: %s.", version, strings.Join(blind, ", ")))
			}
		})
	}
}

func (n *nodes) note(problem string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.problems = append(n.problems, problem)
}

// blindSpots waits for the tests, and returns a sentence for each Node in which something cannot be delayed.
func (n *nodes) blindSpots() []string {
	n.tests.Wait()
	return slices.Compact(slices.Sorted(slices.Values(n.problems)))
}
