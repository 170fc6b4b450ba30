package compare

import (
	"maps"
	"testing"
	"time"

	"evbench/results"
	"evbench/timeline"
)

func TestAnIntervalIsSplitWhereItsPaceChanges(t *testing.T) {
	for _, test := range []struct {
		firesAt []time.Duration
		want    map[string]float64
	}{
		{[]time.Duration{24, 48, 73}, map[string]float64{"": 24}},
		{[]time.Duration{38, 62}, map[string]float64{"firing 1": 38, "firings 2+": 24}},
		{[]time.Duration{24, 48, 100, 124}, map[string]float64{"firings 1–2": 24, "firing 3": 52, "firings 4+": 24}},
	} {
		interval := timeline.Callback{Kind: timeline.Timer}
		marks := []timeline.Mark{{Op: timeline.Arm, Callback: interval, Asked: 24 * time.Millisecond}}
		for _, at := range test.firesAt {
			marks = append(marks, timeline.Mark{Op: timeline.Enter, Callback: interval, At: at * time.Millisecond})
		}
		got := map[string]float64{}
		for at, ms := range predictedDelays(marks) {
			got[at.stretch.String()] = ms
		}
		if !maps.Equal(got, test.want) {
			t.Errorf("firing at %d ms gives %v, want %v", test.firesAt, got, test.want)
		}
	}
}

func TestEachStretchIsHeldAgainstTheSameFiringsOfItsBaseline(t *testing.T) {
	whole := results.Result{Delays: []results.Delay{{AskedMS: 24}}}
	split := results.Result{Delays: []results.Delay{{AskedMS: 24, Firings: results.Firings{From: 1, To: 1}}, {AskedMS: 24, Firings: results.Firings{From: 2}}}}
	if got := PairDelays(whole, split); !maps.Equal(got, map[int]int{0: 0, 1: 0}) {
		t.Errorf("against a whole interval: %v", got)
	}
	if got := PairDelays(split, split); !maps.Equal(got, map[int]int{0: 0, 1: 1}) {
		t.Errorf("against a split one: %v", got)
	}
}
