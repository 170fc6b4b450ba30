package models

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/models/internal/execution"
)

// sharedState is what generated callbacks work on. The program prints all of it at the end.
const sharedState = `const fsp = fs.promises;
let sum = 0, last, text = '', flag = false, wake;
const list = [], slots = [0, 0, 0, 0, 0, 0], table = {}, map = new Map(), set = new Set(), bytes = new Uint8Array(2), date = new Date(0);
const pattern = /./g, turns = (function* () { for (let n = 0; ; ) yield n++ })(), own = [{}, {}, {}, {}, {}, {}];
class Box { static #value; static set(v) { Box.#value = v } static get() { return Box.#value } }
new Promise((resolve) => { wake = resolve }).then((id) => { last = 'woken by ' + id });
const report = (results) => log(JSON.stringify([results, sum, last, text, list, slots, table, [...map], [...set], [...bytes], +date, own, Box.get(), Math.max.mark]));
`

// quietSteps leave no trace of their order, and loudSteps can, as a rule only with another of the same. # is the callback's number.
var (
	quietSteps = []string{`own[#].n = #`, `JSON.parse('[#]')`, `flag`, `sum += #`, `slots[#] = #`, `flag = true`}
	loudSteps  = []string{
		`last = #`, `text += #`, `list.push(#)`, `table['k#'] = 1`, `map.set(#, 1)`, `set.add(#)`, `bytes[0] = #`, `date.setTime(#)`,
		`own[#].n = sum++`, `own[#].n = flag; flag = true`, `own[#].n = pattern.exec('abcdef')[0]`, `own[#].n = turns.next().value`,
		`Box.set(#)`, `Math.max.mark = #`, `wake(#)`, `log(#)`, `own[#].n = Object.isExtensible(table); Object.preventExtensions(table)`,
		`own[#].n = own[0].n; own[0].n = 9`, `if (# === 1) flag = true; else own[#].n = flag`, `if (# === 2) list.push(1); else own[#].n = list[0]`,
		`setImmediate(() => list.push(#))`, `setTimeout(() => list.push(#), 2)`, `process.nextTick(() => { last = # })`,
		`own[#].n = fs.existsSync('made'); fs.writeFileSync('made', '')`, `busy(3)`,
	}
	bystanders = []string{
		``, ``, ``, `setTimeout(() => log('timer', sum, own[1].n))`, `setTimeout(() => log('timer', sum, own[1].n), 8)`,
		`setTimeout(() => log('far'), 500)`, `setImmediate(() => log('check', sum))`,
	}
)

// generateSharing makes four requests whose callbacks work on shared state.
func generateSharing(dice *rand.Rand, loud string) string {
	pick := func(from ...string) string { return from[dice.IntN(len(from))] }
	quiet, loudness := quietSteps[:3+3*dice.IntN(2)], dice.IntN(4)
	var strands []string
	for id := range 4 {
		step := pick(quiet...)
		if dice.IntN(4) < loudness {
			step = loud
		}
		body := fmt.Sprintf("await fsp.%s(__filename); %s", pick("stat", "stat", "readFile"), step)
		if id == 0 && dice.IntN(3) == 0 {
			body = "await fsp.stat('.'); " + body
		}
		strands = append(strands, strings.ReplaceAll("(async () => { "+body+"; return # })()", "#", fmt.Sprint(id)))
	}
	ending := pick(`Promise.all(all).then(report)`, `Promise.allSettled(all).then(report)`, `process.on('exit', report)`,
		`Promise.all(all.slice(1)).then(report)`, `Promise.all(all).then(report); all[0].then(() => log('first'))`, `Promise.race(all).then(report)`)
	return fmt.Sprintf("const all = [%s]; %s; %s", strings.Join(strands, ",\n"), ending, pick(bystanders...))
}

// The reductions must keep each ordering, at the same least stall.
func TestReductionsKeepTheSet(t *testing.T) {
	if testing.Short() {
		t.Skip("the reference search is slow")
	}
	compared := 0
	for seed := range *pruningPrograms {
		dice := rand.New(rand.NewPCG(uint64(seed), 1))
		model, source := []string{"node@18", "node@20", "node@24"}[seed%3], generateSharing(dice, loudSteps[seed%len(loudSteps)])
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			predictor := open(t, model, fromText(helpers+sharedState+source))
			plan := execution.Plan{Budget: []time.Duration{0, 10 * ms}[dice.IntN(2)], Horizon: Horizon}
			reduced := stallsOf(t, predictor, plan)
			plan.Unreduced = true
			reference := stallsOf(t, predictor, plan)
			compared++
			for output, stall := range reference {
				if least, kept := reduced[output]; !kept || least != stall {
					t.Errorf("%s within %v: %s needs %v, and got %v, %v, of\n%s", model, plan.Budget, output, stall, least, kept, source)
				}
			}
			if len(reduced) > len(reference) {
				t.Errorf("%s has %d orderings, and got %d", source, len(reference), len(reduced))
			}
			// Without any pruning, each trip of a read and each turn before a timer is a choice too.
			if !strings.Contains(source, "readFile") && !strings.Contains(source, "setTimeout") {
				plan.Unpruned = true
				for output := range stallsOf(t, predictor, plan) {
					if _, kept := reduced[output]; !kept {
						t.Errorf("%s within %v loses %s of\n%s", model, plan.Budget, output, source)
					}
				}
			}
		})
	}
	if compared < *pruningPrograms*3/4 {
		t.Errorf("only %d sets could be compared", compared)
	}
}

func TestOrdersThatNothingCanTellApartAreNotAllSearched(t *testing.T) {
	const start = `const fsp = fs.promises, times = (n, make) => Array.from({ length: n }, (_, i) => make(i)); let sum = 0;`
	for _, test := range []struct {
		source string
		most   int
	}{
		{`Promise.all(times(100, () => fsp.readFile(__filename))).then((all) => log(all.length))`, 1},
		{`Promise.all(times(30, async (i) => { await fsp.stat('.'); await fsp.writeFile('out' + i, ''); return i })).then(say('done'))`, 1},
		{`const guard = setTimeout(say('late'), 5000); Promise.all(times(30, () => fsp.stat('.'))).then(() => log(clearTimeout(guard)))`, 1},
		{`times(6, (i) => fs.readFile(__filename, () => { sum += i })); process.on('exit', () => log(sum))`, 150},
	} {
		predictor, executions := open(t, "node@20", fromText(helpers+start+test.source)), 0
		for range predictor.schedules(t.Context(), execution.Plan{Budget: 10 * ms, Horizon: Horizon}) {
			executions++
			if executions > test.most {
				t.Errorf("more than %d executions for %s", test.most, test.source)
				break
			}
		}
	}
}

func TestASearchThatCannotFinishVariesItsFirstChoicesToo(t *testing.T) {
	predictor := open(t, "node@20", fromText(helpers+`for (let i = 0; i < 12; i++) fs.readFile(__filename, say(i))`))
	var firsts []string
	executions := 0
	for s := range predictor.schedules(t.Context(), execution.Plan{Budget: 10 * ms, Horizon: Horizon}) {
		firsts = append(firsts, s.Lines[0].Text)
		executions++
		if executions == 2*variedAfter {
			break
		}
	}
	if slices.Sort(firsts); len(slices.Compact(firsts)) != 12 {
		t.Errorf("not every read came first: %q", slices.Compact(firsts))
	}
}
