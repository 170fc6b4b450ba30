package models

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"evbench/models/internal/execution"
)

var pruningPrograms = flag.Int("pruning-programs", 32, "how many generated programs to search both with and without pruning")

// maxReferenceExecutions keeps the test quick. Two reads and a timer can have far more.
const maxReferenceExecutions = 800

// nodeSources each run the callback %s once. They are what the Node loop prunes around.
var nodeSources = []string{
	`setTimeout(%s)`, `setTimeout(%s, 2)`, `setTimeout(%s, 30)`, `setTimeout(%s).unref()`,
	`setImmediate(%s)`, `setImmediate(%s)`, `setImmediate(%s).unref()`, `process.nextTick(%s)`,
	`fs.stat('.', %s)`, `fs.stat('.', %s)`, `fs.readFile(__filename, %s)`, `fs.readFile(__filename, %s)`,
	`message(%s)`,
}

const pruningHelpers = helpers + `function message(callback) {
  const { port1, port2 } = new MessageChannel();
  port1.once('message', callback);
  port2.postMessage(0);
}
`

// generateProgram makes a random tree of callbacks, each of which prints its number.
func generateProgram(dice *rand.Rand, sources []string, callbacks int) string {
	children := make([][]int, callbacks+1)
	for id := 1; id <= callbacks; id++ {
		parent := dice.IntN(id) * dice.IntN(2)
		children[parent] = append(children[parent], id)
	}
	var body func(id int) string
	body = func(id int) string {
		var statements []string
		for _, child := range children[id] {
			callback := fmt.Sprintf("() => { log(%d); %s }", child, body(child))
			statements = append(statements, fmt.Sprintf(sources[dice.IntN(len(sources))], callback))
		}
		if dice.IntN(6) == 0 {
			statements = append(statements, "busy(20)")
		}
		return strings.Join(statements, "; ")
	}
	return body(0)
}

// stallsOf gives the least stall of every output that a plan reaches.
func stallsOf(t *testing.T, p *Predictor, plan execution.Plan) map[string]time.Duration {
	stalls, executions := map[string]time.Duration{}, 0
	for s := range p.schedules(t.Context(), plan) {
		executions++
		if executions > maxReferenceExecutions {
			t.Skip("too many schedules for the reference search")
		}
		if s.Ending == execution.Abandoned {
			continue
		} else if s.Ending != execution.Finished {
			t.Fatalf("an execution ended with %d: %v", s.Ending, s.Missing)
		}
		var printed []string
		for _, line := range s.Lines {
			printed = append(printed, line.Text)
		}
		key := strings.Join(printed, " ")
		if least, seen := stalls[key]; !seen || s.Stall < least {
			stalls[key] = s.Stall
		}
	}
	return stalls
}

// Pruning must lose no ordering at any stall. It may allow a few more, as it forgets what the turns that it skips did.
func TestPruningTheNodeLoopKeepsTheSet(t *testing.T) {
	if testing.Short() {
		t.Skip("the reference search is slow")
	}
	compared, unequal := 0, 0
	for seed := range *pruningPrograms {
		dice := rand.New(rand.NewPCG(uint64(seed), 0))
		model := []string{"node@10", "node@18", "node@20", "node@24"}[seed%4]
		source := generateProgram(dice, nodeSources, 3+dice.IntN(3))
		if model == "node@10" {
			source = strings.ReplaceAll(source, "message(", "setImmediate(")
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			predictor := open(t, model, fromText(pruningHelpers+source))
			for _, budget := range []time.Duration{0, 10 * ms, time.Second} {
				reference := stallsOf(t, predictor, execution.Plan{Budget: budget, Horizon: Horizon, Unpruned: true})
				pruned := stallsOf(t, predictor, execution.Plan{Budget: budget, Horizon: Horizon})
				// Code time is counted in whole milliseconds, and the turns that are skipped can tip the count over.
				withinRounding := sync.OnceValue(func() map[string]time.Duration {
					return stallsOf(t, predictor, execution.Plan{Budget: budget + ms, Horizon: Horizon})
				})
				for output := range reference {
					if _, kept := pruned[output]; kept {
						continue
					}
					if _, kept := withinRounding()[output]; !kept {
						t.Errorf("%s within %v loses %q of %s\n   pruned: %v\nreference: %v", model, budget, output, source, pruned, reference)
					}
				}
				compared++
				if !maps.EqualFunc(pruned, reference, func(_, _ time.Duration) bool { return true }) {
					unequal++
					t.Logf("%s within %v differs on %s\n   pruned: %v\nreference: %v", model, budget, source, pruned, reference)
				}
			}
		})
	}
	t.Logf("%d of %d sets are equal", compared-unequal, compared)
	if unequal > compared/20 || compared < 2**pruningPrograms {
		t.Errorf("pruning changed %d of the %d sets that could be compared", unequal, compared)
	}
}

func TestAReadMayStillBeOnItsFirstTripAfterAnIdlePoll(t *testing.T) {
	prediction := predict(t, open(t, "node@20", fromText(helpers+`fs.readFile(__filename, say('read'));
		fs.stat('.', () => { busy(20); setImmediate(() => { log('one'); setImmediate(say('two')) }) })`)), 0)
	if got := listing(prediction); !slices.Contains(got, "one two read") {
		t.Errorf("got %q", got)
	}
}
