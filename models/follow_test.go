package models

import (
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/timeline"
)

// record reads marks written as "arm timer 0 at 0.1ms", one to a line.
func record(t *testing.T, text string) timeline.Record {
	r := timeline.Record{Watched: []timeline.Kind{timeline.Timer, timeline.Immediate}}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		words := strings.Fields(line)
		at, err := time.ParseDuration(words[4])
		if err != nil {
			t.Fatal(err)
		}
		callback := timeline.Callback{Kind: timeline.Kind(words[1]), Index: int(words[2][0] - '0')}
		ops := map[string][]timeline.Op{"arm": {timeline.Arm}, "enter": {timeline.Enter}, "leave": {timeline.Leave}, "run": {timeline.Enter, timeline.Leave}}[words[0]]
		for _, op := range ops {
			r.Marks = append(r.Marks, timeline.Mark{Op: op, Callback: callback, At: at})
		}
	}
	return r
}

func TestAStallExplainsOnlyIfTheTimestampsShowIt(t *testing.T) {
	predictor := open(t, "node@20", fromText(helpers+`setTimeout(say('slow'), 50); setTimeout(say('quick'), 5); setImmediate(() => {})`))
	printed := []string{"slow", "quick"}

	stalled := predictor.Follow(t.Context(), Trial{Lines: printed, Record: record(t, `
		arm timer 0 at 0.1ms
		arm timer 1 at 47ms
		arm immediate 0 at 47.1ms
		run immediate 0 at 47.5ms
		run timer 0 at 50.3ms
		run timer 1 at 52.2ms`)})
	if stalled.Ordering == nil || stalled.Ordering.Stall != 44*ms {
		t.Errorf("a real stall: %+v", stalled.Ordering)
	}

	prompt := predictor.Follow(t.Context(), Trial{Lines: printed, Record: record(t, `
		arm timer 0 at 0.1ms
		arm timer 1 at 0.2ms
		arm immediate 0 at 0.3ms
		run immediate 0 at 0.5ms
		run timer 0 at 50.3ms
		run timer 1 at 52.2ms`)})
	if prompt.Ordering != nil || !prompt.Refuted {
		t.Errorf("the same order with no stall: %+v", prompt)
	}
}

// Seen on a busy machine: a stall just before the interval's callback put off the timers' handle.
func TestAStallInsideAPassHoldsBackAnOverdueTimer(t *testing.T) {
	predictor := open(t, "node@22", fromText(helpers+`setTimeout(say('overdue'), 10);
		const interval = setInterval(() => { clearInterval(interval); setImmediate(() => setImmediate(say('second'))) }, 1)`))
	follows := func(then string) bool {
		return predictor.Follow(t.Context(), Trial{Lines: []string{"second", "overdue"}, Record: record(t, strings.ReplaceAll(`
			arm timer 0 at 0.1ms
			arm timer 1 at 0.2ms
			enter timer 1 at 20ms
			arm immediate 0 at 20ms
			leave timer 1 at 20ms
			enter immediate 0 at THEN
			arm immediate 1 at THEN
			leave immediate 0 at THEN
			run immediate 1 at THEN
			run timer 0 at 40ms`, "THEN", then))}).Ordering != nil
	}
	if soon, late := follows("20.5ms"), follows("25ms"); !soon || late {
		t.Errorf("followed within the millisecond: %v; after it: %v", soon, late)
	}
}

func TestASlowReadGoesOnWhileItsLaterTripsQueue(t *testing.T) {
	predictor := open(t, "node@20", fromText("// evbench: file slow.txt takes 50ms\n"+helpers+`fs.readFile('slow.txt', say('read')); setImmediate(() => {
		busy(40); for (let i = 0; i < 4; i++) require('crypto').pbkdf2('a', 'b', 1, 8, 'sha256', () => {}) }); setTimeout(say('timer'), 70)`))
	if got := listing(predict(t, predictor, 0)); !slices.Equal(got, []string{"read timer"}) {
		t.Errorf("got %q", got)
	}
}

func TestFollowingChecksLinesAndExit(t *testing.T) {
	predictor := open(t, "node@20", fromText(helpers+`const t = Date.now(); for (let i = 0; i < 10; i++) fs.readFile(__filename, () => log(i, Date.now() - t))`))
	follows := func(order string, exit int) bool {
		trial := Trial{Exit: exit}
		for _, i := range order {
			trial.Lines = append(trial.Lines, string(i)+" 123")
		}
		replay := predictor.Follow(t.Context(), trial)
		if replay.Ordering == nil && !replay.Refuted {
			t.Errorf("%s was not judged", order)
		}
		return replay.Ordering != nil
	}
	if !follows("3094185726", 0) || follows("3094185726", 1) || follows("309418572", 0) || follows("3094185723", 0) {
		t.Error("want only the first of the four to be followed")
	}
}

func TestFollowingUsesTheTrialsDraws(t *testing.T) {
	predictor := open(t, "node@20", fromText(`console.log(Math.random() < 0.5 ? 'heads' : 'tails')`))
	for line, want := range map[string]bool{"heads": true, "tails": false} {
		replay := predictor.Follow(t.Context(), Trial{Lines: []string{line}, Record: timeline.Record{Draws: []float64{0.2}}})
		if got := replay.Ordering != nil; got != want {
			t.Errorf("%s with a draw of 0.2: followed %v", line, got)
		}
	}
}
