package models

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"evbench/models/internal/execution"
)

// chromeSources each run the callback %s once. They are what the browser's loop prunes around.
var chromeSources = []string{
	`setTimeout(%s)`, `setTimeout(%s, 2)`, `setTimeout(%s, 2)`, `setTimeout(%s, 28)`, `setTimeout(%s, 35)`, `setTimeout(%s, 40)`,
	`thirdBeat(%s)`, `message(%s)`, `requestAnimationFrame(%s)`, `secondFrame(%s)`, `requestIdleCallback(%s)`,
	`scheduler.postTask(%s, { priority: 'user-blocking' })`, `scheduler.postTask(%s, { priority: 'background', delay: 3 })`,
	`fetch('/absent').then(%s)`, `addEventListener('load', %s)`,
}

const chromePruningHelpers = `const log = console.log, busy = (ms) => { const t = performance.now(); while (performance.now() - t < ms); };
const secondFrame = (callback) => requestAnimationFrame(() => requestAnimationFrame(callback));
function thirdBeat(callback) {
  let beats = 0;
  const id = setInterval(() => ++beats === 3 && callback(clearInterval(id)), 15);
}
function message(callback) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = callback;
  port2.postMessage(0);
}
`

func TestPruningTheBrowsersLoopKeepsTheSet(t *testing.T) {
	if testing.Short() {
		t.Skip("the reference search is slow")
	}
	compared := 0
	for seed := range *pruningPrograms {
		dice := rand.New(rand.NewPCG(uint64(seed), 0))
		source, directive := generateProgram(dice, chromeSources, 3+dice.IntN(3)), ""
		if seed%8 == 0 {
			directive, source = "// evbench: click body at 10ms\n", source+"; onclick = () => log('click')"
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			predictor := open(t, "chrome", fromText(directive+chromePruningHelpers+source))
			for _, budget := range []time.Duration{0, 10 * ms} {
				reference := stallsOf(t, predictor, execution.Plan{Budget: budget, Horizon: Horizon, Unpruned: true})
				pruned := stallsOf(t, predictor, execution.Plan{Budget: budget, Horizon: Horizon})
				compared++
				if !slices.Equal(slices.Sorted(maps.Keys(pruned)), slices.Sorted(maps.Keys(reference))) {
					t.Errorf("within %v, of %s\n   pruned: %v\nreference: %v", budget, source, pruned, reference)
				}
			}
		})
	}
	if compared < *pruningPrograms {
		t.Errorf("only %d sets could be compared", compared)
	}
}
