package models

import (
	"context"
	"slices"
	"testing"
	"time"
)

const heavy = `Array.from({ length: 5e4 }, (_, i) => (i * 7919) % 10007).sort();`

func TestCodeTakesTimeWhereItRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	for name, test := range map[string]struct {
		source string
		want   []string
	}{
		"between two timers":         {`setTimeout(say('a'), 6);` + heavy + `setTimeout(say('b'), 1)`, []string{"a b", "b a"}},
		"but not before both":        {heavy + `setTimeout(say('a'), 6); setTimeout(say('b'), 1)`, []string{"b a"}},
		"nor after both":             {`setTimeout(say('a'), 6); setTimeout(say('b'), 1);` + heavy, []string{"b a"}},
		"past another reading":       {`setTimeout(say('a'), 6);` + heavy + `setTimeout(() => {}, 900); setTimeout(say('b'), 1)`, []string{"a b", "b a"}},
		"ahead of a wait":            {`setTimeout(say('a'), 105);` + heavy + `setTimeout(() => setTimeout(say('b'), 50), 50)`, []string{"a b", "b a"}},
		"but not during a wait":      {`setTimeout(say('a'), 205); setTimeout(() => setTimeout(say('b'), 50), 150);` + heavy, []string{"b a"}},
		"and only so much":           {`setTimeout(say('a'), 90);` + heavy + `setTimeout(say('b'), 1)`, []string{"b a"}},
		"by the program's own clock": {`const t = Date.now();` + heavy + `log(Date.now() - t > 3 ? 'slow' : 'quick')`, []string{"slow", "quick"}},
		"loading the model's library is free": {`setTimeout(say('a'), 4); require('util'); require('events'); require('url'); setTimeout(say('b'), 1)`,
			[]string{"b a"}},
	} {
		t.Run(name, func(t *testing.T) {
			prediction := predict(t, open(t, "node@20", fromText(helpers+test.source)), 0)
			if got := listing(prediction); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestOnlyASearchThatLeftNothingOutIsExhaustive(t *testing.T) {
	for source, want := range map[string]bool{
		`setTimeout(say('t')); setImmediate(say('i'))`:                                    true,
		`setTimeout(say('a'), 5); setTimeout(say('b'), 500)`:                              true,
		`setTimeout(say('a'), 500); setTimeout(say('b'), 5)`:                              false,
		`setTimeout(say('a'), 500); fs.stat('.', say('b'))`:                               false,
		`log(Date.now() > 0)`:                                                             false,
		`setTimeout(say('t'), 5); setImmediate(say('i')); for (let i = 0; i < 1e9; i++);`: false,
	} {
		if got := predict(t, open(t, "node@20", fromText(helpers+source)), 10*ms).Exhaustive; got != want {
			t.Errorf("%s: exhaustive is %v", source, got)
		}
	}
}

func TestCancellingStopsAnExecution(t *testing.T) {
	predictor := open(t, "node@20", fromText(`for (;;);`))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if prediction, err := predictor.Predict(ctx, 0); err == nil || prediction.Stuck {
		t.Errorf("it ran on to its limit: %v, %+v", err, prediction)
	}
}
