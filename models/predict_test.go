package models

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/lines"
	"evbench/programs"
)

const ms = time.Millisecond

func open(t testing.TB, modelName string, input programs.Input) *Predictor {
	t.Helper()
	model, err := Parse(modelName)
	for _, err := range []error{err, input.Err} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := Classify(input.Program); err != nil {
		t.Fatal(err)
	}
	predictor, err := Open(model, input.Program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(predictor.Close)
	return predictor
}

func predict(t testing.TB, predictor *Predictor, stall time.Duration) *Prediction {
	t.Helper()
	prediction, err := predictor.Predict(t.Context(), stall)
	if err != nil {
		t.Fatal(err)
	}
	return prediction
}

func fromText(source string) programs.Input { return programs.FromText("test.js", "test.js", source) }

// listing shows each ordering as its lines, with # for a variable part, and its stall if it has one.
func listing(prediction *Prediction) []string {
	var all []string
	for _, o := range prediction.Orderings {
		var shown []string
		for i, line := range o.Lines {
			shown = append(shown, strings.ReplaceAll(lines.Mask(line, o.Variable[i]), "\x00", "#"))
		}
		if o.Stall > 0 {
			shown = append(shown, "+"+o.Stall.String())
		}
		all = append(all, strings.Join(shown, " "))
	}
	return all
}

const helpers = `const log = console.log, say = (text) => () => log(text), fs = require('fs');
const busy = (ms) => { const t = Date.now(); while (Date.now() - t < ms); };
`

// Each case lists the whole set in order, so it shows what is ruled out as well as what is allowed.
func TestExactSets(t *testing.T) {
	for name, test := range map[string]struct {
		source string
		stall  time.Duration
		want   []string
	}{
		"a boundary is free":          {`setTimeout(say('t')); setImmediate(say('i'))`, 0, []string{"i t", "t i"}},
		"the first log decides":       {`setTimeout(say('t')); setImmediate(say('i')); log('s')`, 0, []string{"s t i", "s i t"}},
		"far timers keep their order": {`setTimeout(say('100'), 100); setTimeout(say('0'))`, 10 * ms, []string{"0 100"}},
		"unless the stall is long":    {`setTimeout(say('100'), 100); setTimeout(say('0'))`, 200 * ms, []string{"0 100", "100 0 +98ms"}},
		"check follows poll":          {`fs.stat('.', () => { setTimeout(say('t')); setImmediate(say('i')) })`, time.Second, []string{"i t"}},
		"slow I/O is stall":           {`setTimeout(say('t'), 6); fs.stat('.', say('s'))`, 10 * ms, []string{"s t", "t s +5ms"}},
		"a busy-wait is no stall":     {`setTimeout(say('t'), 50); setImmediate(say('i')); busy(80)`, 10 * ms, []string{"t i"}},
		"and may end a little early":  {`setTimeout(say('t'), 50); setImmediate(say('i')); busy(50)`, 0, []string{"t i", "i t"}},
		"a read takes four turns": {`fs.readFile(__filename, say('r')); let n = 0; (function turn() { if (n++ < 4) setImmediate(() => { log(n); turn() }) })()`,
			0, []string{"1 2 3 4 r", "1 2 3 r 4"}},
		"of which the first may be missed, however long they are": {`let n = 0; (function turn() { if (n++ < 6) setImmediate(() => { busy(20); turn() }) })();
			fs.readFile(__filename, () => log(n - 1))`, 10 * ms, []string{"4", "3"}},
		"a message to an unreferenced port needs another turn": {`const { port1, port2 } = new MessageChannel(); port1.on('message', log).unref();
			setTimeout(() => { log('t'); port2.postMessage('m') }, 5)`, 10 * ms, []string{"t", "t m +3ms"}},
		"a list runs ahead of a later one": {`setTimeout(say('a'), 20); setTimeout(say('b'), 40); busy(35); setTimeout(say('c'), 20); busy(40)`, 0, []string{"a c b"}},
		"a declared read": {"// evbench: file slow.txt takes 95ms\nsetTimeout(say('t'), 100); fs.readFile('slow.txt', say('r'))",
			10 * ms, []string{"r t", "t r +4ms"}},
		"durations are no part of an ordering": {`const t = Date.now(); setTimeout(() => log(7, Date.now() - t, 'ms'), 30)`, 10 * ms, []string{"7 # ms"}},
		"nor are dates or counts of turns": {`let n = 0; const t = performance.now(); while (performance.now() - t < 3) n++; log(n, new Date().toISOString())`,
			0, []string{"# ###T#:#:#Z"}},
		"reading the clock is no busy-wait": {`setTimeout(say('t'), 50); setImmediate(say('i')); for (let i = 0; i < 5000; i++) Date.now()`, 10 * ms, []string{"i t"}},
		"a branch on the clock":             {`const t = Date.now(); setTimeout(() => log(Date.now() - t > 24 ? 'late' : 'prompt'), 20)`, 10 * ms, []string{"prompt", "late +4ms"}},
		"stack frames are dropped":          {`log(new Error('boom'))`, 0, []string{"Error: boom"}},
	} {
		t.Run(name, func(t *testing.T) {
			prediction := predict(t, open(t, "node@20", fromText(helpers+test.source)), test.stall)
			if got := listing(prediction); !slices.Equal(got, test.want) || !prediction.Complete() {
				t.Errorf("got %q, complete %v; want %q", got, prediction.Complete(), test.want)
			}
		})
	}
}

func TestClosingATimerListKeepsNode10AliveForATurn(t *testing.T) {
	const source = helpers + `setTimeout(say('weak'), 1).unref(); busy(5);`
	for more, want := range map[string]string{"": "", "clearTimeout(setTimeout(log, 50))": "weak"} {
		if got := listing(predict(t, open(t, "node@10", fromText(source+more)), 0)); !slices.Equal(got, []string{want}) {
			t.Errorf("with %q: got %q, want %q", more, got, want)
		}
	}
}

func TestAPollCanHaveBegunAtAnEarlierQuietMoment(t *testing.T) {
	prediction := predict(t, open(t, "node@20", fromText(helpers+`fs.stat('.', () => { log('a'); fs.stat('.', say('c')) });
		fs.stat('.', () => { log('b'); setTimeout(say('timer')); busy(30) })`)), 0)
	if got := listing(prediction); !slices.Contains(got, "a b c timer") || slices.Contains(got, "b a c timer") {
		t.Errorf("got %q", got)
	}
}

func TestHiddenTripsCanHavePassedAtAQuietMoment(t *testing.T) {
	prediction := predict(t, open(t, "node@20", fromText(helpers+`fs.stat('.', () => { log('a'); fs.readFile(__filename, say('read')) });
		fs.stat('.', () => { log('b'); setImmediate(() => { log('one'); setImmediate(say('two')) }) })`)), 0)
	if got := listing(prediction); !slices.Contains(got, "a b one read two") || slices.Contains(got, "b a one read two") {
		t.Errorf("got %q", got)
	}
}

func TestUnmodelledCannotBeCaught(t *testing.T) {
	prediction := predict(t, open(t, "node@20", fromText("console.log(1);\ntry { require('child_process').exec('ls') } catch {}")), 0)
	if missing := prediction.Missing; missing == nil || missing.API != "child_process.exec" || missing.Line != 2 || len(prediction.Orderings) > 0 {
		t.Errorf("got %+v", prediction)
	}
}

func TestTheModelWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	prediction := predict(t, open(t, "node@20", fromText(helpers+`fs.writeFileSync('made', 'x'); log(fs.readFileSync('made', 'utf8'))`)), 0)
	if left, _ := os.ReadDir("."); len(left) > 0 || !slices.Equal(listing(prediction), []string{"x"}) || !prediction.Effects.LeavesFiles {
		t.Errorf("left %v and predicted %+v", left, prediction)
	}
}

func TestPartialSetsSaySo(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	sampled := predict(t, open(t, "node@20", fromText(helpers+`for (const n of 'ab') setTimeout(say(n), 900 * Math.random())`)), 0)
	if !sampled.Sampled || sampled.Complete() || len(sampled.Orderings) != 2 {
		t.Errorf("random delays: %+v", sampled)
	}
	endless := predict(t, open(t, "node@20", fromText(helpers+`setInterval(say('beat'), 5)`)), 0)
	if !endless.Endless || endless.Complete() || !endless.Orderings[0].Matches([]string{"beat", "beat"}, 0, true) || endless.Orderings[0].Matches([]string{"beat", "rest"}, 0, true) {
		t.Errorf("an endless interval: %+v", endless.Notes)
	}
}

func TestProgramsThatDependOnSpeedSaySo(t *testing.T) {
	sliced := predict(t, open(t, "node@20", fromText(helpers+`let left = 500;
		(function slice() { for (const t = Date.now(); left > 0 && Date.now() - t < 5;) left--; log('slice'); if (left) setImmediate(slice) })()`)), 0)
	if !sliced.SpeedBound || sliced.Complete() {
		t.Errorf("work against a deadline: %q", sliced.Bound)
	}
	whirling := predict(t, open(t, "node@20", fromText(helpers+`let done; setTimeout(() => log(done = true), 500); (function turn() { done || setImmediate(turn) })()`)), 10*ms)
	if whirling.Endless || whirling.Complete() || !slices.Equal(listing(whirling), []string{"true"}) {
		t.Errorf("immediates until a timer: %q, %q", listing(whirling), whirling.Bound)
	}
}

// scale gives the number of orderings of each program in testdata/scale; the last is cut off.
var scale = map[string]int{"four-reads": 144, "thousand-timers": 1, "promise-jobs": 1, "immediate-chain": 1, "ten-reads": MaxOrderings}

func predictAtScale(t testing.TB, name string) *Prediction {
	return predict(t, open(t, "node@20", programs.Load([]string{"testdata/scale/" + name + ".js"}, nil)[0]), 10*ms)
}

func TestSearchScales(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	for name, want := range scale {
		if got := predictAtScale(t, name); len(got.Orderings) != want || got.Complete() != (want < MaxOrderings) {
			t.Errorf("%s: %d orderings, complete %v; want %d", name, len(got.Orderings), got.Complete(), want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for name := range scale {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				predictAtScale(b, name)
			}
		})
	}
}

func BenchmarkSmallProgram(b *testing.B) {
	for b.Loop() {
		predict(b, open(b, "node@20", fromText(`setTimeout(() => console.log('t')); setImmediate(() => console.log('i'))`)), 10*ms)
	}
}
